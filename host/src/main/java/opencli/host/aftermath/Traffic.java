package opencli.host.aftermath;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import opencli.host.cdp.CdpEvent;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.tab.PageEvents;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** Counts a tab's requests in flight, from the events that the network log turns on. */
public final class Traffic implements TabPart {
  private static final CdpEvent<Sent> SENT =
      new CdpEvent<>("Network.requestWillBeSent", Sent.class);
  private static final CdpEvent<Ended> FINISHED =
      new CdpEvent<>("Network.loadingFinished", Ended.class);
  private static final CdpEvent<Ended> FAILED =
      new CdpEvent<>("Network.loadingFailed", Ended.class);

  /** These stay open, or end in a session that we do not follow. */
  private static final Set<String> ENDLESS =
      Set.of("EventSource", "Media", "Ping", "Other", "Document");

  private static final int MAX_TRACKED = 2000;

  private record Sent(
      String requestId,
      @Nullable String type,
      @Nullable String frameId,
      @Nullable String loaderId) {}

  private record Ended(String requestId) {}

  private record InFlight(Instant since, @Nullable String frameId) {}

  private final Map<String, InFlight> inFlight = new ConcurrentHashMap<>();
  private volatile CompletableFuture<Nothing> nextChange = new CompletableFuture<>();

  public Traffic(Tab tab) {
    tab.on(
        SENT,
        (session, event) -> {
          // A worker's script has no loader, and ends in the worker's session.
          if (event.type() != null
              && !ENDLESS.contains(event.type())
              && !"".equals(event.loaderId())
              && inFlight.size() < MAX_TRACKED) {
            inFlight.put(event.requestId(), new InFlight(Instant.now(), event.frameId()));
            changed();
          }
        });
    tab.on(FINISHED, (session, event) -> end(event.requestId()));
    tab.on(FAILED, (session, event) -> end(event.requestId()));
    tab.on(
        PageEvents.NAVIGATED,
        (session, event) -> leave(event.frame().parentId() == null ? null : event.frame().id()));
    tab.on(PageEvents.FRAME_DETACHED, (session, event) -> leave(event.frameId()));
  }

  @Override
  public void detached() {
    leave(null);
  }

  public long startedSince(Instant start) {
    return inFlight.values().stream().filter(request -> !request.since().isBefore(start)).count();
  }

  /** Waits until no request begun since the start has been in flight for the quiet time. */
  public boolean awaitIdle(Progress progress, Tab tab, Instant start, Duration quiet) {
    while (true) {
      CompletableFuture<Nothing> change = nextChange;
      boolean idle = startedSince(start) == 0;
      if (!tab.happens(idle ? progress.atMost(quiet) : progress, change)) {
        return idle;
      }
      if (progress.isExpired()) {
        return false;
      }
    }
  }

  private void end(String requestId) {
    if (inFlight.remove(requestId) != null) {
      changed();
    }
  }

  private void leave(@Nullable String frameId) {
    inFlight.values().removeIf(request -> frameId == null || frameId.equals(request.frameId()));
    changed();
  }

  private void changed() {
    CompletableFuture<Nothing> waiting = nextChange;
    nextChange = new CompletableFuture<>();
    waiting.complete(new Nothing());
  }
}
