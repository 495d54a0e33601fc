package opencli.host.aftermath;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import opencli.host.cdp.CdpEvent;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.input.Stroke;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Sessions;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Dialogs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabError;
import org.jspecify.annotations.Nullable;

/** Watches a tab from just before an action, and adds what followed to the action's reply. */
public final class Aftermath implements AutoCloseable {
  public static final Param<Boolean> STATE =
      Param.flag("state", "Add what changed on the page since the last `state`.");

  private static final CdpEvent<Nothing> WINDOW_OPEN =
      new CdpEvent<>("Page.windowOpen", Nothing.class);
  public static final PageFunction<Nothing> SETTLE = new PageFunction<>("settle", Nothing.class);
  private static final PageFunction<Nothing> QUIET = new PageFunction<>("quiet", Nothing.class);

  /** A pop-up that Chrome blocks is announced and never arrives. */
  private static final Duration TAB_PATIENCE = Duration.ofSeconds(1);

  private static final Duration STATE_PATIENCE = Duration.ofSeconds(2);

  private final Call call;
  private final Tab tab;
  private final Sessions sessions;
  private final Instant start = Instant.now();
  private final NavigationWatch navigation;
  private final List<Subscription> subscriptions;
  private final List<Dialogs.Dialog> dialogs = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Integer> newTab = new CompletableFuture<>();
  private volatile boolean tabExpected;

  public Aftermath(Call call, Sessions sessions) {
    this.call = call;
    this.sessions = sessions;
    tab = call.tab();
    navigation = new NavigationWatch(tab);
    subscriptions =
        List.of(
            tab.dialogs().claim(dialogs::add),
            tab.on(WINDOW_OPEN, (session, event) -> expectTab()),
            sessions.onTabOpened(call.sessionName(), newTab::complete));
  }

  public NavigationWatch navigation() {
    return navigation;
  }

  /** For a middle or Control click, which opens a tab without the page saying so. */
  public void expectTab() {
    tabExpected = true;
  }

  /**
   * Sends input that no guard judges, and waits for the page's handlers to have run.
   *
   * @param input makes its checks and sends; it is run again if Chrome turned the input down
   */
  public void send(Supplier<Stroke> input, boolean writes) {
    Progress progress = call.progress();
    Attempt.repeat(
        progress,
        () ->
            Page.of(tab)
                .attempt(
                    progress,
                    () -> {
                      Stroke stroke = input.get();
                      progress.mayHaveActed(writes);
                      Attempt<Boolean> arrived = awaitUnlessAsked(stroke);
                      progress.mayHaveActed(writes && arrived instanceof Attempt.Done);
                      return arrived.then(
                          known -> {
                            if (!known) {
                              throw ChromeError.DETACHED_MID_COMMAND.failure();
                            }
                            return arrived;
                          });
                    }));
    settle();
  }

  /** Waits for the page's handlers of something that it has been given. */
  public void settle() {
    Progress progress = call.progress();
    try {
      CompletableFuture<?> settled =
          Page.of(tab).start(progress, tab.frames().main(), SETTLE, Map.of()).answered();
      tab.await(progress, CompletableFuture.anyOf(settled, navigation.begun()));
    } catch (Failure failure) {
      // A dialog, a closed tab or a lost debugger is by now something that the input caused.
      progress.checkCancelled();
    }
  }

  private Attempt<Boolean> awaitUnlessAsked(Stroke stroke) {
    try {
      return stroke.await(call.progress());
    } catch (Failure failure) {
      if (failure.is(TabError.JAVASCRIPT_DIALOG_OPEN)) {
        return Attempt.done(true);
      }
      throw failure;
    }
  }

  public Reply json(Fields action) {
    return Reply.json(action.andAll(followed()));
  }

  /** The text, then a line of JSON if anything followed. */
  public Reply text(String text, Fields action) {
    Fields followed = followed();
    Map<String, Object> rest = new LinkedHashMap<>(followed.asMap());
    Object state = rest.remove("state");
    return Reply.text(
        text
            + (rest.isEmpty() ? "" : "\n" + Json.write(rest))
            + (state == null ? "" : "\n" + state),
        action.andAll(followed));
  }

  /** The action has happened, so nothing that goes wrong from here on makes it a failure. */
  private Fields followed() {
    Progress progress = call.progress().phase(NavigationWatch.LIMIT).forReading();
    Fields followed = new Fields();
    try {
      followed.and("navigation", navigation.await(progress).orElse(null));
    } catch (Failure failure) {
      progress.checkCancelled();
      boolean asksToLeave = failure.is(TabError.JAVASCRIPT_DIALOG_OPEN);
      followed.and("navigation", asksToLeave ? null : navigation.unfinished().orElse(null));
    }
    return followed.andAll(besidesNavigation());
  }

  public Fields besidesNavigation() {
    Progress progress = call.progress().phase(Command.DEFAULT_TIMEOUT).forReading();
    Fields followed = new Fields();
    try {
      if (newTab.isDone()
          || (tabExpected
              && navigation.download().isEmpty()
              && progress.atMost(TAB_PATIENCE).happens(newTab))) {
        followed.and("new_tab", describeNewTab(progress));
      }
      if (call.has(STATE) && tab.dialogs().open().isEmpty()) {
        followed.and("state", changes(progress));
      }
    } catch (Failure failure) {
      progress.checkCancelled();
      followed.and("then", failure.message());
    }
    tab.ending().ifPresent(ending -> followed.and("then", ending.message()));
    return followed.and("download", navigation.download().orElse(null)).andAll(dialogs());
  }

  /** The dialog that waits, or else the last one, with how many there were. */
  public Fields dialogs() {
    if (dialogs.isEmpty()) {
      return new Fields();
    }
    return Fields.of("dialog", dialogs.get(dialogs.size() - 1))
        .and(
            "earlier_dialogs",
            dialogs.size() > 1
                ? dialogs.stream().limit(Math.min(5, dialogs.size() - 1)).toList()
                : null);
  }

  @Override
  public void close() {
    navigation.close();
    subscriptions.forEach(Subscription::close);
  }

  private @Nullable Fields describeNewTab(Progress progress) {
    return sessions.describe(progress, call.sessionName()).stream()
        .filter(info -> info.id() == newTab.join())
        .findFirst()
        .map(info -> Fields.of("page", info.targetId()).and("url", info.url()))
        .orElse(null);
  }

  private @Nullable String changes(Progress progress) {
    Progress patience = progress.atMost(STATE_PATIENCE);
    var unused = tab.part(Traffic.class).awaitIdle(patience, tab, start, Duration.ZERO);
    Page.of(tab).call(progress, QUIET, Map.of("forMs", 40, "withinMs", 500));
    return call.run("state", Args.NONE.with("diff", "true")).text();
  }
}
