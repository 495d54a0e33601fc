package opencli.host.tab;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;

/** The browser's tab strip, which needs no debugger. */
public final class ChromeTabs {
  private static final ExtensionCall<TabInfo[]> LIST =
      new ExtensionCall<>("tabs.list", TabInfo[].class);
  private static final ExtensionCall<TabInfo> GET = new ExtensionCall<>("tabs.get", TabInfo.class);
  private static final ExtensionCall<Integer> CREATE =
      new ExtensionCall<>("tabs.create", Integer.class);

  private final ExtensionPort port;

  public ChromeTabs(ExtensionPort port) {
    this.port = port;
  }

  public List<TabInfo> list(Progress progress) {
    return List.of(port.call(progress, LIST, Map.of()));
  }

  public TabInfo get(Progress progress, int tabId) {
    return port.call(progress, GET, Map.of("tabId", tabId));
  }

  /** Opens a blank tab behind the one in front. */
  public CompletableFuture<Integer> create() {
    return port.send(CREATE, Map.of());
  }

  @CanIgnoreReturnValue
  public CompletableFuture<Nothing> close(int tabId) {
    return port.send(ExtensionCall.of("tabs.close"), Map.of("tabId", tabId));
  }

  /** Activates the tab and raises its window. */
  public void bringForward(Progress progress, int tabId) {
    port.call(progress, ExtensionCall.of("tabs.bringForward"), Map.of("tabId", tabId));
  }

  public void navigate(Progress progress, int tabId, String url) {
    port.call(progress, ExtensionCall.of("tabs.navigate"), Map.of("tabId", tabId, "url", url));
  }

  public void reload(Progress progress, int tabId, boolean bypassCache) {
    port.call(
        progress,
        ExtensionCall.of("tabs.reload"),
        Map.of("tabId", tabId, "bypassCache", bypassCache));
  }

  /** One step through the tab's history: back if negative, else forward. */
  public void travel(Progress progress, int tabId, int step) {
    port.call(progress, ExtensionCall.of("tabs.travel"), Map.of("tabId", tabId, "step", step));
  }
}
