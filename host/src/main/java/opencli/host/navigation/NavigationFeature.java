package opencli.host.navigation;

import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import opencli.host.aftermath.Aftermath;
import opencli.host.aftermath.Loaded;
import opencli.host.aftermath.NavigationWatch;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Sessions;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.session.LeaseTerms;
import opencli.host.session.TabCommands;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabError;
import opencli.host.tab.TabInfo;
import org.jspecify.annotations.Nullable;

/** {@code open}, {@code tab new}, {@code back}, {@code forward} and {@code reload}. */
public final class NavigationFeature implements Feature {
  public static final Param<String> URL =
      Param.positional(
          "url",
          new Param.Type<>("string", "an http or https URL", List.of(), WebAddress::complete),
          "The address. A bare host name gets a scheme.");
  public static final Param<Boolean> AFRESH =
      Param.flag("afresh", "Load it even if the tab is already there.");
  private static final Param<Boolean> HARD = Param.flag("hard", "Bypass the cache.");

  private static final CdpMethod<Navigated> NAVIGATE =
      new CdpMethod<>("Page.navigate", Navigated.class);
  private static final CdpMethod<History> HISTORY =
      new CdpMethod<>("Page.getNavigationHistory", History.class);
  private static final CdpMethod<Nothing> GO_TO_ENTRY = CdpMethod.of("Page.navigateToHistoryEntry");

  /** Why a page did not load. */
  public enum NavigationError implements ErrorCode {
    NAVIGATION_FAILED
  }

  private record Navigated(@Nullable String errorText, boolean isDownload) {}

  private record History(int currentIndex, List<Entry> entries) {}

  private record Entry(int id, String url) {}

  private final Sessions sessions;
  private final ChromeTabs chrome;
  private final LeaseTerms terms;

  public NavigationFeature(Services services, LeaseTerms terms) {
    sessions = services.sessions();
    chrome = services.chromeTabs();
    this.terms = terms;
  }

  @Override
  public List<Command> commands() {
    return List.of(
        declare(
                "open",
                "Load a URL in the session's tab, or in a new background tab if the name holds none.")
            .example("open https://example.com/")
            .params(URL, AFRESH)
            .params(terms.params())
            .runs(this::open),
        declare("tab new", "Open another tab in an owned session, and select it.")
            .example("tab new https://example.com/")
            .params(URL.optional())
            .params(terms.params())
            .runs(this::openInNewTab),
        declare("back", "Go back one page.").runs(call -> travel(call, -1, "Navigated back")),
        declare("forward", "Go forward one page.")
            .runs(call -> travel(call, 1, "Navigated forward")),
        declare("reload", "Load the page again. This also revives a crashed tab.")
            .params(HARD)
            .runs(this::reload));
  }

  /** Of session scope, as these must also work in a tab that cannot take page commands. */
  private static Command.Builder declare(String name, String summary) {
    return Command.named(name, Scope.SESSION, Access.NAVIGATE)
        .summary(summary)
        .timeout(NavigationWatch.LIMIT)
        .params(Aftermath.STATE);
  }

  private Reply open(Call call) {
    if (sessions.find(call.sessionName()).filter(lease -> lease.ended() == null).isEmpty()) {
      return openInNewTab(call);
    }
    Tab tab = call.takeTurn();
    terms.leased(call);
    TabCommands.raiseIfAsked(call, chrome, tab);
    return Reply.json(load(call, tab, call.get(URL)));
  }

  private Reply openInNewTab(Call call) {
    Tab tab = sessions.openTab(call.progress(), call.sessionName());
    try {
      call.takeTurn();
      terms.leased(call);
      TabCommands.raiseIfAsked(call, chrome, tab);
      return Reply.json(
          call.has(URL)
              ? load(call, tab, call.get(URL))
              : Fields.of("page", targetId(call, tab)).and("url", NullNode.getInstance()));
    } catch (Failure failure) {
      if (!failure.is(TabError.JAVASCRIPT_DIALOG_OPEN) && sessions.held(tab.id()).isPresent()) {
        sessions.closeTab(Progress.unattended(Command.DEFAULT_TIMEOUT), tab);
      }
      throw failure;
    }
  }

  private Fields load(Call call, Tab tab, String url) {
    Fields loaded =
        navigate(
            call,
            tab,
            () -> chrome.navigate(call.progress(), tab.id(), url),
            watch -> {
              if (!call.has(AFRESH)
                  && tab.frames().main().url().equals(url)
                  && !Loaded.await(call.progress(), tab, tab.frames().main().id(), Duration.ZERO)
                      .failed()) {
                return;
              }
              watch.expect();

              Navigated result = tab.call(call.progress(), NAVIGATE, Map.of("url", url));
              if (result.errorText() != null && !result.isDownload()) {
                // The error page is let in first, or it would land on the next command.
                watch.await(call.progress());
                throw new Failure(
                        NavigationError.NAVIGATION_FAILED,
                        "The page did not load: " + result.errorText() + ".")
                    .with("url", url);
              }
            });
    return loaded.and("page", targetId(call, tab));
  }

  private Reply reload(Call call) {
    Tab tab = call.takeTurn();
    Runnable reload = () -> chrome.reload(call.progress(), tab.id(), call.get(HARD));
    return Reply.json(
        navigate(
            call,
            tab,
            reload,
            watch -> {
              watch.expect();
              reload.run();
            }));
  }

  private Reply travel(Call call, int step, String done) {
    Tab tab = call.takeTurn();
    Fields arrived =
        navigate(
            call,
            tab,
            () -> chrome.travel(call.progress(), tab.id(), step),
            watch -> {
              History history = tab.call(call.progress(), HISTORY, Map.of());
              int index = history.currentIndex() + step;
              if (index < 0
                  || index >= history.entries().size()
                  || !TabInfo.isDrivable(history.entries().get(index).url())) {
                throw new Failure(
                    ChromeError.NO_HISTORY,
                    "The tab has no web page to go " + (step < 0 ? "back" : "forward") + " to.");
              }
              watch.expect();
              tab.call(
                  call.progress(),
                  GO_TO_ENTRY,
                  Map.of("entryId", history.entries().get(index).id()));
            });
    return Reply.text(done + "\n" + Json.write(arrived), arrived);
  }

  /**
   * @param withoutDebugger starts the navigation in a tab that is crashed, stuck or barred to us
   */
  private Fields navigate(
      Call call, Tab tab, Runnable withoutDebugger, Consumer<NavigationWatch> withDebugger) {
    Progress progress = call.progress();
    boolean attached = isReady(progress, tab);
    if (!attached) {
      tab.letGo();
      withoutDebugger.run();
      Attempt.repeat(
          progress,
          () -> isReady(progress, tab) ? Attempt.done(tab) : Attempt.notYet(progress.timeout()));
    }
    try (Aftermath after = new Aftermath(call, sessions)) {
      if (attached) {
        progress.step("waiting for the server");
        withDebugger.accept(after.navigation());
      }
      after.navigation().await(progress);
      Loaded loaded =
          after
              .navigation()
              .loaded()
              .orElseGet(
                  () ->
                      Loaded.await(
                          progress,
                          tab,
                          tab.frames().main().id(),
                          NavigationWatch.RESOURCE_PATIENCE));
      if (loaded.failed()) {
        throw new Failure(
                NavigationError.NAVIGATION_FAILED,
                "The page did not load; the tab shows Chrome's error page.")
            .with("url", tab.frames().main().url());
      }
      return NavigationWatch.describe(tab, loaded).andAll(after.besidesNavigation());
    }
  }

  private static boolean isReady(Progress progress, Tab tab) {
    try {
      tab.ready(progress);
      return true;
    } catch (Failure failure) {
      if (failure.is(TabError.TAB_CRASHED)
          || failure.is(TabError.PAGE_UNRESPONSIVE)
          || failure.is(ChromeError.BOUND_TAB_NOT_DEBUGGABLE)
          || failure.is(ChromeError.FOREIGN_FRAME)) {
        return false;
      }
      throw failure;
    }
  }

  private String targetId(Call call, Tab tab) {
    return chrome.get(call.progress(), tab.id()).targetId();
  }
}
