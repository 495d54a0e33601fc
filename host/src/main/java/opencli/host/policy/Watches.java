package opencli.host.policy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import opencli.host.cdp.CdpEvent;
import opencli.host.command.Call;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** What happens in a tab while a command runs there under site rules. */
final class Watches {
  private static final CdpEvent<Sending> SENDING =
      new CdpEvent<>("Network.requestWillBeSent", Sending.class);

  private record Address(String url) {}

  private record Sending(
      Address request,
      @Nullable Address redirectResponse,
      @Nullable String type,
      @Nullable String frameId) {}

  /** A hop that the fence stopped. Chrome itself only says that the request failed. */
  record Redirect(String url, Denial denial, boolean ofPage) {}

  private final Map<Call, Watch> byCall = new ConcurrentHashMap<>();

  @CanIgnoreReturnValue
  Watch begin(Call call, Tab tab) {
    return byCall.computeIfAbsent(call, unused -> new Watch(tab));
  }

  Optional<Watch> end(Call call) {
    Optional<Watch> ended = Optional.ofNullable(byCall.remove(call));
    ended.ifPresent(watch -> watch.listening.close());
    return ended;
  }

  static final class Watch {
    final Tab tab;
    boolean shielded;
    private final Subscription listening;
    private volatile boolean followsRequests;
    private volatile boolean requestsWrite;
    private volatile @Nullable Redirect stopped;

    private Watch(Tab tab) {
      this.tab = tab;
      listening = tab.on(SENDING, (session, event) -> sending(event));
    }

    void followRequests(boolean writes) {
      followsRequests = true;
      requestsWrite = writes;
    }

    Optional<Redirect> stopped() {
      return Optional.ofNullable(stopped);
    }

    private void sending(Sending event) {
      boolean ofPage =
          "Document".equals(event.type()) && tab.frames().main().id().equals(event.frameId());
      if (event.redirectResponse() != null
          && (ofPage || (followsRequests && "Fetch".equals(event.type())))) {
        String url = event.request().url();
        Site.ofUrl(url)
            .flatMap(site -> Permits.of(tab).rules().against(site, !ofPage && requestsWrite))
            .ifPresent(denial -> stopped = new Redirect(url, denial, ofPage));
      }
    }
  }
}
