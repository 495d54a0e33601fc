package opencli.host.session;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.lease.LeaseError;
import opencli.host.lease.Sessions;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;
import opencli.host.text.Glob;

/** {@code bind}, {@code unbind}, {@code close}, and the listings of tabs and sessions. */
public final class SessionFeature implements Feature {
  public static final Param<String> URL =
      Param.option("url", "Pick the tab whose whole URL matches this glob.");
  public static final Param<String> TITLE =
      Param.option("title", "Pick the tab whose title contains this, in any case.");
  public static final Param<Boolean> STEAL =
      Param.flag("steal", "Take the tab even if another session holds it.");
  private static final int MAX_CANDIDATES = 20;

  private final Sessions sessions;
  private final ChromeTabs chrome;
  private final LeaseTerms terms;

  public SessionFeature(Services services, LeaseTerms terms) {
    sessions = services.sessions();
    chrome = services.chromeTabs();
    this.terms = terms;
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("bind", Scope.SESSION, Access.MANAGE)
            .summary("Take over the tab in front, or one picked by URL, title or id.")
            .example("bind --url '*mail.google.com*'")
            .params(URL, TITLE, STEAL)
            .params(terms.params())
            .runs(this::bind),
        Command.named("unbind", Scope.SESSION, Access.MANAGE)
            .summary(
                "End the session. A bound tab stays as it is; tabs that the session opened are closed.")
            .runs(call -> Reply.json(release(call))),
        Command.named("close", Scope.SESSION, Access.MANAGE)
            .summary("The same as `unbind`.")
            .runs(call -> Reply.text("Browser session tab lease released", release(call))),
        Command.named("tabs", Scope.PROFILE, Access.MANAGE)
            .summary("List the tabs that can be bound, and who holds each.")
            .runs(call -> Reply.json(bindable(call).stream().map(this::describe).toList())),
        Command.named("sessions", Scope.PROFILE, Access.MANAGE)
            .summary("List the sessions and their tabs.")
            .runs(this::listSessions));
  }

  private Reply bind(Call call) {
    TabInfo chosen = choose(call);
    sessions
        .held(chosen.id())
        .flatMap(Tab::withheld)
        .ifPresent(
            reason -> {
              throw reason;
            });
    terms.checkBind(call, chrome.get(call.progress(), chosen.id()));
    Tab tab = sessions.bind(call.progress(), call.sessionName(), chosen.id(), call.get(STEAL));
    terms.leased(call);
    Fields reply =
        Fields.of("session", call.sessionName())
            .and("url", chosen.url())
            .and("title", chosen.title());
    try {
      // Attached now, so that the network and console logs start with the binding.
      tab.ready(call.progress());
    } catch (Failure notReady) {
      sessions.live(call.sessionName());
      reply.and("warning", notReady.message());
    }
    TabCommands.raiseIfAsked(call, chrome, tab);
    return Reply.json(reply.and("notice", tab.takeNotices().orElse(null)));
  }

  private TabInfo choose(Call call) {
    List<TabInfo> open = bindable(call);
    boolean picked = call.has(URL) || call.has(TITLE) || call.has(Command.TAB);
    Predicate<TabInfo> wanted = tab -> picked ? fits(call, tab) : tab.front();
    List<TabInfo> matches = open.stream().filter(wanted).toList();
    if (matches.size() == 1) {
      return matches.get(0);
    }
    if (matches.isEmpty() && !call.has(TITLE)) {
      // A tab that the owner bars is refused by its rule. A title could be guessed that way.
      chrome.list(call.progress()).stream()
          .filter(tab -> tab.isDrivable() && wanted.test(tab))
          .findFirst()
          .ifPresent(tab -> terms.checkBind(call, tab));
    }
    Failure failure =
        matches.isEmpty()
            ? new Failure(
                LeaseError.BOUND_TAB_NOT_FOUND,
                picked
                    ? "No open tab matches."
                    : "The tab in front shows no web page that can be bound. Pick one with --tab.")
            : new Failure(
                LeaseError.TAB_AMBIGUOUS, matches.size() + " tabs match. Pick one with --tab.");
    throw failure
        .hint(Hint.opencli("tabs"))
        .with(
            "candidates",
            (matches.isEmpty() ? open : matches)
                .stream().limit(MAX_CANDIDATES).map(this::describe).toList());
  }

  private static boolean fits(Call call, TabInfo tab) {
    return call.find(URL).map(glob -> new Glob(glob).matches(tab.url())).orElse(true)
        && call.find(TITLE)
            .map(
                text ->
                    tab.title().toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
            .orElse(true)
        && call.find(Command.TAB).map(tab.targetId()::equalsIgnoreCase).orElse(true);
  }

  private List<TabInfo> bindable(Call call) {
    return chrome.list(call.progress()).stream()
        .filter(tab -> tab.isDrivable() && terms.mayList(tab))
        .map(sessions::asListed)
        .toList();
  }

  private Fields release(Call call) {
    sessions.release(call.progress(), call.sessionName());
    return Fields.of("unbound", true).and("session", call.sessionName());
  }

  private Reply listSessions(Call call) {
    List<TabInfo> open = bindable(call);
    return Reply.json(
        sessions.all().stream()
            .map(
                lease ->
                    Fields.of("session", lease.session())
                        .and("kind", lease.kind())
                        .and("ended", lease.ended())
                        .and(
                            "tabs",
                            open.stream()
                                .filter(tab -> lease.tabs().contains(tab.id()))
                                .map(TabCommands::identify)
                                .toList()))
            .toList());
  }

  private Fields describe(TabInfo tab) {
    return TabCommands.identify(terms.mayShow(tab) ? tab : tab.originOnly())
        .flag("front", tab.front())
        .and("session", sessions.held(tab.id()).map(Tab::holder).orElse(null));
  }
}
