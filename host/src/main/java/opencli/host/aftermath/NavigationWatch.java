package opencli.host.aftermath;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import opencli.host.cdp.CdpEvent;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageSignal;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.PageEvents;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Follows the navigations that begin while it is open. */
public final class NavigationWatch implements AutoCloseable {
  public static final Duration LIMIT = Duration.ofSeconds(30);

  /** One slow image should not hold up a page that is otherwise there. */
  public static final Duration RESOURCE_PATIENCE = Duration.ofSeconds(3);

  /** A request that has not started by now was cancelled, or was for another application. */
  private static final Duration START_PATIENCE = Duration.ofMillis(500);

  private static final Duration FRAME_LIMIT = Duration.ofSeconds(5);
  private static final CdpEvent<Requested> REQUESTED =
      new CdpEvent<>("Page.frameRequestedNavigation", Requested.class);
  private static final CdpEvent<PageEvents.OfFrame> STARTED =
      new CdpEvent<>("Page.frameStartedNavigating", PageEvents.OfFrame.class);
  private static final CdpEvent<Download> DOWNLOAD =
      new CdpEvent<>("Page.downloadWillBegin", Download.class);

  private static final PageSignal<Nothing> DOWNLOAD_ASKED =
      new PageSignal<>("download", Nothing.class);

  private record Requested(String frameId, String reason, String url, String disposition) {}

  private record Download(String frameId, String url, String suggestedFilename) {}

  /** One navigation of one frame. It ends with a commit, a download, or nothing. */
  private static final class Leg {
    final CompletableFuture<Nothing> started = new CompletableFuture<>();
    final CompletableFuture<Nothing> ended = new CompletableFuture<>();

    volatile boolean aborted;

    void stop() {
      aborted |= !ended.isDone();
      end();
    }

    void end() {
      started.complete(new Nothing());
      ended.complete(new Nothing());
    }
  }

  private final Tab tab;
  private final List<Subscription> subscriptions;
  private final Map<String, Leg> legs = new ConcurrentHashMap<>();
  private final CompletableFuture<Nothing> begun = new CompletableFuture<>();
  private final String urlBefore;
  private @Nullable Loaded loaded;
  private volatile boolean committed;
  private final CompletableFuture<Download> download = new CompletableFuture<>();
  private volatile boolean downloadAsked;
  private volatile @Nullable String requestedUrl;

  public NavigationWatch(Tab tab) {
    this.tab = tab;
    urlBefore = tab.frames().main().url();
    subscriptions =
        List.of(
            tab.on(REQUESTED, (session, event) -> requested(event)),
            tab.on(STARTED, (session, event) -> started(event.frameId())),
            tab.on(PageEvents.STARTED_LOADING, (session, event) -> started(event.frameId())),
            tab.on(
                PageEvents.STOPPED_LOADING,
                (session, event) ->
                    leg(event.frameId()).filter(leg -> leg.started.isDone()).ifPresent(Leg::stop)),
            tab.on(
                PageEvents.NAVIGATED_WITHIN_DOCUMENT,
                (session, event) -> leg(event.frameId()).ifPresent(Leg::end)),
            tab.on(
                PageEvents.NAVIGATED,
                (session, event) -> {
                  if (event.frame().parentId() == null) {
                    committed = true;
                    started(event.frame().id());
                  }
                  leg(event.frame().id()).ifPresent(Leg::end);
                }),
            Page.of(tab).on(DOWNLOAD_ASKED, (frameId, event) -> downloadAsked = true),
            tab.on(
                DOWNLOAD,
                (session, event) -> {
                  download.complete(event);
                  leg(event.frameId()).ifPresent(Leg::end);
                }));
  }

  /** Completes when a navigation is asked for, from when Chrome holds back calls to the page. */
  public CompletableFuture<?> begun() {
    return begun;
  }

  /** For a command that navigates by itself, and so knows that a navigation is coming. */
  public void expect() {
    started(tab.frames().main().id());
  }

  /** Waits for what began, and describes where the tab ended up. Empty if it went nowhere. */
  @CanIgnoreReturnValue
  public Optional<Fields> await(Progress progress) {

    // A page may send the browser on while it loads.
    for (Leg leg = legs.get(mainId()), last = null;
        leg != null && !leg.equals(last);
        last = leg, leg = legs.get(mainId())) {
      if (follow(progress, leg) && committed) {
        loaded = Loaded.await(progress, tab, mainId(), RESOURCE_PATIENCE);
      }
    }
    if (loaded == null) {
      awaitFrames(progress.atMost(FRAME_LIMIT));
      // Chrome ends the navigation before it says that the response is a download.
      if (downloadAsked || leg(mainId()).filter(leg -> leg.aborted).isPresent()) {
        var unused =
            progress.atMost(downloadAsked ? FRAME_LIMIT : START_PATIENCE).happens(download);
      }
      return Optional.of(tab.frames().main().url())
          .filter(url -> !url.equals(urlBefore))
          .map(url -> Fields.of("url", url));
    }
    return Optional.of(describe(tab, loaded));
  }

  /** The new document, if {@link #await} saw one load. */
  public Optional<Loaded> loaded() {
    return Optional.ofNullable(loaded);
  }

  public static Fields describe(Tab tab, Loaded loaded) {
    return Fields.of("url", tab.frames().main().url())
        .and("title", loaded.failed() ? null : loaded.title())
        .and("status", loaded.status())
        .flag("loading", !loaded.complete())
        .flag("load_failed", loaded.failed());
  }

  public Optional<Fields> download() {
    return Optional.ofNullable(download.getNow(null))
        .map(
            event ->
                Fields.of("filename", event.suggestedFilename())
                    .and("url", Ascii.truncate(event.url(), 300, "…")));
  }

  /** Where the tab was going when the wait for it failed. */
  public Optional<Fields> unfinished() {
    return leg(mainId())
        .map(
            leg ->
                Fields.of("url", committed ? tab.frames().main().url() : requestedUrl)
                    .and("loading", true));
  }

  @Override
  public void close() {
    subscriptions.forEach(Subscription::close);
  }

  private boolean follow(Progress progress, Leg leg) {
    progress.step("waiting for the navigation");
    if (!tab.happens(progress.atMost(START_PATIENCE), leg.started)) {
      return false;
    }
    if (!tab.happens(progress, leg.ended)) {
      throw progress.timeout();
    }
    return true;
  }

  private void awaitFrames(Progress progress) {
    for (var entry : Map.copyOf(legs).entrySet()) {
      if (!entry.getKey().equals(mainId())
          && follow(progress, entry.getValue())
          && !download.isDone()) {
        var unused = Loaded.await(progress, tab, entry.getKey(), Duration.ofSeconds(1));
      }
    }
  }

  private void requested(Requested event) {
    if (event.disposition().equals("currentTab")
        && !event.reason().equals("initialFrameNavigation")
        && !event.url().matches("(?s)(javascript|mailto|tel):.*")) {
      legs.put(event.frameId(), new Leg());
      requestedUrl = event.frameId().equals(mainId()) ? event.url() : requestedUrl;
      begun.complete(new Nothing());
    }
  }

  /** The main frame also navigates unasked, through history. Other frames load all the time. */
  private void started(String frameId) {
    if (frameId.equals(mainId())) {
      legs.putIfAbsent(frameId, new Leg());
      begun.complete(new Nothing());
    }
    leg(frameId).ifPresent(leg -> leg.started.complete(new Nothing()));
  }

  private Optional<Leg> leg(String frameId) {
    return Optional.ofNullable(legs.get(frameId));
  }

  private String mainId() {
    return tab.frames().main().id();
  }
}
