package opencli.host.policy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Invocation;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.navigation.NavigationFeature;
import opencli.host.page.PageError;
import opencli.host.policy.Denial.Rule;
import opencli.host.policy.Watches.Redirect;
import opencli.host.policy.Watches.Watch;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** Judges a command by the page that its tab shows, before it runs and again afterwards. */
final class PageCheck {
  /** These take in the whole tab, without going through its frames. */
  private static final Set<String> WHOLE_TAB = Set.of("screenshot", "pdf", "cdp");

  private static final Set<ErrorCode> MISSES =
      Set.of(PageError.SEMANTIC_NOT_FOUND, PageError.SELECTOR_NOT_FOUND, PageError.FRAME_NOT_FOUND);
  private static final Duration DESCRIBING = Duration.ofSeconds(1);

  private final Authority authority;

  PageCheck(Authority authority) {
    this.authority = authority;
  }

  void before(Call call) {
    Command command = call.invocation().command();
    boolean writes = command.access().writes();
    Rules rules = authority.control().rules(call.sessionName());
    if (!rules.limitsSites()) {
      if (writes && rules.policy().askBeforeWrites()) {
        checkWrite(call);
      }
      return;
    }
    if (command.params().contains(Terms.ALLOW)) {
      // It may make a new tab, and is watched from when it has its lease.
      return;
    }
    Tab tab = call.tab();
    Permits permits = Permits.of(tab);
    Watch watch = authority.watches().begin(call, tab);
    var unused = permits.frames().takeLeftOut();
    if (!loadsAPage(command)) {
      checkShown(call, tab);
    }
    if (writes) {
      checkWrite(call);
    }
    Progress progress = call.progress().phase(Command.DEFAULT_TIMEOUT);
    CompletableFuture<?> fenced =
        writes ? permits.fence().coverPopUps() : permits.fence().inForce();
    if (WHOLE_TAB.contains(command.name())) {
      tab.ready(progress);
      permits.frames().checkNoneShown(progress);
    }
    if (writes && command.scope() == Scope.PAGE) {
      watch.shielded = true;
      permits.frames().beforeWrite(progress);
    }
    progress.await(fenced);
  }

  /** Whatever a command says is not passed on if the tab ended up where the session may not be. */
  Reply after(Call call, Supplier<Reply> command) {
    Reply reply;
    try {
      reply = command.get();
    } catch (RuntimeException e) {
      return afterFailure(call, Failure.from(e));
    }
    endWatch(call);
    return mustLook(call)
        ? checkShown(call, call.tab()).map(loaded -> withLoaded(reply, loaded)).orElse(reply)
        : reply;
  }

  private Reply afterFailure(Call call, Failure failure) {
    Redirect stopped = endWatch(call).flatMap(Watch::stopped).orElse(null);
    if (failure.is(PolicyError.POLICY_DENIED) || failure.is(CommonError.CANCELLED)) {
      throw failure;
    }
    boolean loads = loadsAPage(call.invocation().command());
    if (stopped != null) {
      if (loads && stopped.ofPage() && stopped.denial().rule() == Rule.SITE_ASK_FIRST) {
        return follow(call, stopped);
      }
      throw stopped.denial().adding("A redirect to it was stopped.").failure();
    }
    if (!mustLook(call)) {
      throw failure;
    }
    if (MISSES.contains(failure.code())) {
      Permits.of(call.tab())
          .frames()
          .takeLeftOut()
          .ifPresent(denial -> failure.with("frame_not_searched", denial.message()));
    }
    Optional<Reply> loaded = checkShown(call, call.tab());
    return loaded.filter(unused -> loads).orElseThrow(() -> failure);
  }

  /** Goes on from the hop that was stopped, so that the earlier ones are not requested twice. */
  private Reply follow(Call call, Redirect stopped) {
    authority.approvals().visit(call, stopped.url());
    Invocation first = call.invocation();
    Args there = first.args().with(NavigationFeature.URL.name(), stopped.url());
    return first.command().params().contains(NavigationFeature.URL)
        ? call.run(new Invocation(first.command(), first.session(), there))
        : call.run("open", Args.NONE.with(NavigationFeature.URL.name(), stopped.url()));
  }

  @CanIgnoreReturnValue
  private Optional<Watch> endWatch(Call call) {
    Optional<Watch> ended = authority.watches().end(call);
    ended
        .filter(watch -> watch.shielded)
        .flatMap(watch -> Permits.of(watch.tab).frames().afterWrite())
        .ifPresent(Denial::raise);
    return ended;
  }

  private boolean mustLook(Call call) {
    String session = call.sessionName();
    return PolicyGate.touchesPage(call.invocation().command())
        && authority.control().rules(session).limitsSites()
        && authority.hasTab(session)
        && call.tab().withheld().isEmpty()
        && call.tab().isAttached();
  }

  /** Asks if the page's site is ask-first, and then loads what the fence had stopped. */
  @CanIgnoreReturnValue
  private Optional<Reply> checkShown(Call call, Tab tab) {
    String url = authority.urlOf(call.progress(), tab);
    Permits permits = Permits.of(tab);
    if (permits.mayRead(url)) {
      return Optional.empty();
    }
    try {
      authority.approvals().visit(call, url);
    } catch (Failure denied) {
      throw call.has(Command.TAB) ? denied : denied.hint(call.hint("back"));
    }
    call.progress().phase(Command.DEFAULT_TIMEOUT).await(permits.fence().inForce());
    return permits.showsErrorPage() ? Optional.of(call.run("reload", Args.NONE)) : Optional.empty();
  }

  private void checkWrite(Call call) {
    Site site = siteOf(call);
    if (authority.approvals().write(call, site, () -> element(call))
        && !siteOf(call).equals(site)) {
      throw new Denial(
              Rule.ASK_BEFORE_WRITES,
              "The tab went to another site while the owner was being asked.")
          .failure();
    }
  }

  private Site siteOf(Call call) {
    return Site.ofUrl(authority.urlOf(call.progress(), call.tab())).orElse(Rules.ANY_OTHER);
  }

  /** The action had reported the fence's error page. */
  private static Reply withLoaded(Reply action, Reply loaded) {
    Fields navigation = Fields.of("navigation", loaded.value());
    Object value =
        action.value() instanceof Fields fields ? fields.andAll(navigation) : action.value();
    String text =
        action.text() == null
            ? null
            : action.text() + "\nThe owner then allowed the page: " + Json.write(navigation);
    return new Reply(value, text, action.exitStatus());
  }

  /** A ref or a selector means nothing to the owner, so they are told what it stands for. */
  private static Optional<String> element(Call call) {
    if (!call.invocation().command().params().containsAll(TargetParams.ONE.locatorParams())) {
      return Optional.empty();
    }
    try {
      return TargetParams.ONE
          .find(call)
          .map(
              target ->
                  Targets.locate(call.progress().atMost(DESCRIBING), call.tab(), target).match())
          .map(
              match ->
                  match.role() + (match.name().isEmpty() ? "" : " " + Json.write(match.name())));
    } catch (Failure notThereYet) {
      // The owner sees the target as it was typed, and the command goes on waiting for it.
      return Optional.empty();
    }
  }

  /** Such a command leaves the page that the tab shows, so it may start from a barred one. */
  private static boolean loadsAPage(Command command) {
    return command.scope() == Scope.SESSION && command.access() == Access.NAVIGATE;
  }
}
