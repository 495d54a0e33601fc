package opencli.host.tab;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.port.ExtensionCall;
import opencli.host.port.Nothing;
import opencli.host.progress.Subscription;

/**
 * Makes a hidden tab paint. Left alone it draws a frame a second or none: menus take seconds to
 * open, and no screenshot, wheel or lone mouse move is answered. A tiny screencast that nobody
 * acknowledges is enough.
 */
final class Painting implements TabPart {
  private static final CdpMethod<Nothing> START = CdpMethod.of("Page.startScreencast");
  private static final CdpMethod<Nothing> STOP = CdpMethod.of("Page.stopScreencast");
  private static final ExtensionCall<Boolean> IS_ON_SCREEN =
      new ExtensionCall<>("tabs.isOnScreen", Boolean.class);

  /** Long enough for what a command set in motion to come to rest. */
  private static final Duration AFTER_COMMAND = Duration.ofSeconds(3);

  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(500);

  private final Tab tab;
  private int holders;
  private Instant lastCheck = Instant.MIN;

  Painting(Tab tab) {
    this.tab = tab;
  }

  synchronized Subscription hold() {
    if (holders++ == 0) {
      start();
    }
    return this::letGo;
  }

  /**
   * Paints for a while, unless the tab is on screen, where a screencast only slows it. Never waits.
   */
  synchronized void commandRuns() {
    Instant now = Instant.now();
    if (now.isAfter(lastCheck.plus(BETWEEN_CHECKS))) {
      lastCheck = now;
      var unused =
          tab.root()
              .port()
              .send(IS_ON_SCREEN, Map.of("tabId", tab.id()))
              .thenAccept(
                  onScreen -> {
                    if (!onScreen) {
                      CompletableFuture.delayedExecutor(
                              AFTER_COMMAND.toMillis(), TimeUnit.MILLISECONDS)
                          .execute(hold()::close);
                    }
                  });
    }
  }

  @Override
  public synchronized void attached(CdpSession session) {
    if (session.isRoot() && holders > 0) {
      start();
    }
  }

  private void start() {
    tab.root().send(START, Map.of("format", "jpeg", "quality", 1, "maxWidth", 16, "maxHeight", 16));
  }

  private synchronized void letGo() {
    if (--holders == 0) {
      tab.root().send(STOP);
    }
  }
}
