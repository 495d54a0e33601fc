package opencli.host.cdp;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import org.jspecify.annotations.Nullable;

/** A tab's own DevTools session, or the child session of one of its cross-site frames. */
public record CdpSession(ExtensionPort port, int tabId, @Nullable String sessionId) {
  private record Request(int tabId, @Nullable String sessionId, String method, Object params) {}

  public boolean isRoot() {
    return sessionId == null;
  }

  /** Sends at once. Calls that are sent before any is awaited cost one round trip together. */
  @CanIgnoreReturnValue
  public <R> CompletableFuture<R> send(CdpMethod<R> method, Object params) {
    return port.send(
        new ExtensionCall<>("debugger.send", method.result()),
        new Request(tabId, sessionId, method.name(), params));
  }

  @CanIgnoreReturnValue
  public <R> CompletableFuture<R> send(CdpMethod<R> method) {
    return send(method, Map.of());
  }
}
