package opencli.host.collect;

import java.util.ArrayList;
import opencli.host.cdp.CdpEvent;
import java.util.concurrent.ConcurrentHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.util.Set;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;

/** The page's requests for data that began while we watched and have not ended. */
final class Loads implements AutoCloseable {
  private static final CdpEvent<Request> SENT = new CdpEvent<>("Network.requestWillBeSent", Request.class);
  private static final List<CdpEvent<Request>> ENDED = List.of(new CdpEvent<>("Network.loadingFinished", Request.class), new CdpEvent<>("Network.loadingFailed", Request.class));
  private static final Set<String> DATA = Set.of("XHR", "Fetch", "Document");

  private record Request(String requestId, @Nullable String type) {}

  private final Set<String> open = ConcurrentHashMap.newKeySet();
  private final List<Subscription> listeners = new ArrayList<>();

  Loads(Tab tab) {
    listeners.add(tab.on(SENT, (session, request) -> {
      if (request.type() != null && DATA.contains(request.type())) {
        open.add(request.requestId());
      }
    }));
    ENDED.forEach(event -> listeners.add(tab.on(event, (session, request) -> open.remove(request.requestId()))));
  }

  boolean areOpen() {
    return !open.isEmpty();
  }

  /** What has outlasted one wait is a long poll, and must not hold up the next. */
  void forget() {
    open.clear();
  }

  @Override
  public void close() {
    listeners.forEach(Subscription::close);
  }
}
