package opencli.host.handover;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.PageError;
import opencli.host.port.ChromeError;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;
import opencli.host.tab.TabPart;

/** {@code handover} and {@code handover wait}, and the gate that refuses the rest meanwhile. */
public final class HandoverFeature implements Feature, Gate {
  private static final Param<String> MESSAGE =
      Param.positional("message", "What the owner should do, in a sentence.");
  private static final Param<String> UNTIL_URL =
      Param.option(
          "until-url",
          "End when the URL matches this glob. It sees the query only if it has a ? or an =.");
  private static final Param<String> UNTIL_SELECTOR =
      Param.option("until-selector", "End when an element that matches this CSS is visible.");
  private static final Param<String> UNTIL_TEXT =
      Param.option("until-text", "End when the page shows this text.");
  static final Param<Boolean> UNTIL_SIGNED_IN =
      Param.flag("until-signed-in", "End when the page no longer looks like a step of a sign-in.");
  private static final Set<String> ALWAYS_ALLOWED = Set.of("unbind", "close", "handover wait");
  private static final Duration REATTACHING = Duration.ofSeconds(2);

  private final Services services;
  private final Handovers handovers;

  public HandoverFeature(Services services) {
    this.services = services;
    handovers = new Handovers(services);
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("handover", Scope.SESSION, Access.READ)
            .summary(
                "Give the tab to its owner for a sign-in, a code or a CAPTCHA, and wait until they are done.")
            .example("handover 'Please sign in' --until-url '*/inbox'")
            .params(
                MESSAGE, UNTIL_URL, UNTIL_SELECTOR, UNTIL_TEXT, UNTIL_SIGNED_IN, OwnersTurn.NO_WAIT)
            .timeout(OwnersTurn.DEFAULT_TIMEOUT)
            .runs(this::handOver),
        Command.named("handover wait", Scope.SESSION, Access.MANAGE)
            .summary(
                "Wait until the owner gives the tab back. It can be run again after a timeout.")
            .timeout(OwnersTurn.DEFAULT_TIMEOUT)
            .runs(this::await));
  }

  @Override
  public List<Gate> gates() {
    return List.of(this, new AuthReport());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(tab -> new OwnersTurn(tab, handovers));
  }

  @Override
  public void connected(Progress progress) {
    handovers.restore(progress);
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    admit(call);
    return command.get();
  }

  @Override
  public void admit(Call call) {
    String session = call.invocation().session();
    String name = call.invocation().command().name();
    if (session == null || ALWAYS_ALLOWED.contains(name)) {
      return;
    }
    boolean readsOwnersNotes =
        name.equals("notes")
            && handovers
                .inProgress(session)
                .filter(request -> request.task() == Task.ANNOTATE)
                .isPresent();
    Optional<Failure> refusal = handovers.refusal(session);
    if (refusal.isPresent() && !readsOwnersNotes) {
      throw refusal.get();
    }
  }

  private Reply handOver(Call call) {
    Until until = conditions(call);
    Tab tab = call.takeTurn();
    admit(call);
    Optional<Sight> first =
        until.hasConditions()
            ? Lookout.look(call.progress(), services.port(), tab.id(), until)
            : Optional.empty();
    if (first.filter(Sight::invalidSelector).isPresent()) {
      throw new Failure(
          PageError.INVALID_SELECTOR, Json.write(until.selector()) + " is not a CSS selector.");
    }
    Until watched = first.map(until::startingAt).orElse(until);
    if (!call.has(OwnersTurn.NO_WAIT)
        && !until.signedIn()
        && first.filter(watched::holds).isPresent()) {
      return Reply.json(
          arrival(call, tab.id(), until).and("ended_by", Outcome.CONDITION).flag("already", true));
    }
    OwnersTurn.of(tab).begin(Task.HANDOVER, call.get(MESSAGE), watched);
    return call.has(OwnersTurn.NO_WAIT) ? OwnersTurn.waiting(call) : await(call);
  }

  private static Until conditions(Call call) {
    for (Param<String> param : List.of(MESSAGE, UNTIL_URL, UNTIL_SELECTOR, UNTIL_TEXT)) {
      if (call.find(param).filter(String::isBlank).isPresent()) {
        throw Failure.usage(param.label() + " is empty.");
      }
    }
    return new Until(
        call.find(UNTIL_URL).orElse(null),
        call.find(UNTIL_SELECTOR).orElse(null),
        call.find(UNTIL_TEXT).orElse(null),
        call.has(UNTIL_SIGNED_IN));
  }

  private Reply await(Call call) {
    call.caller().status("Waiting for the browser's owner.");
    Outcome outcome =
        handovers
            .await(call.progress(), call.sessionName())
            .orElseThrow(() -> OwnersTurn.stillWaiting(call));
    Handover request =
        handovers.latest(call.sessionName()).orElseThrow(ChromeError.TAB_GONE::failure);
    int tabId = handovers.tabOf(request);
    Until until = request.until();
    Fields reply = arrival(call, tabId, until).and("ended_by", outcome);
    if (outcome == Outcome.DONE && until.hasConditions()) {
      reply.and(
          "condition_met",
          Lookout.look(call.progress(), services.port(), tabId, until)
              .filter(until::holds)
              .isPresent());
    }
    // This also attaches again, so that the network and console logs go on from here.
    services
        .sessions()
        .held(tabId)
        .flatMap(tab -> SignInCheck.of(call.progress().atMost(REATTACHING), tab))
        .ifPresent(auth -> reply.and("auth", auth));
    return Reply.json(reply);
  }

  private Fields arrival(Call call, int tabId, Until until) {
    TabInfo whole = services.chromeTabs().get(call.progress(), tabId);
    TabInfo tab =
        services
            .sessions()
            .held(tabId)
            .map(held -> held.asListed(whole))
            .orElseGet(whole::originOnly);
    // Chrome titles a page that has no title with its URL.
    return Fields.of("url", Addresses.masked(tab.url(), until.url()))
        .and("title", Addresses.masked(tab.title(), until.url()));
  }
}
