package opencli.host.page;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import opencli.host.cdp.CdpSession;

/** A JavaScript context in one document: the page's own, or our isolated one. */
public final class World {
  private final CdpSession session;
  private final String frameId;
  private final int id;
  private final String uniqueId;

  /** False for a plain world, until it is sure that the extension's own cannot be had. */
  volatile boolean isFinal;

  /** Child frames whose element the bundle in this world has been shown. */
  final Set<String> adoptedFrames = ConcurrentHashMap.newKeySet();

  private boolean hasBundle;

  World(CdpSession session, String frameId, int id, String uniqueId, boolean isFinal) {
    this.isFinal = isFinal;
    this.session = session;
    this.frameId = frameId;
    this.id = id;
    this.uniqueId = uniqueId;
  }

  /** No other thread's call may get ahead of the bundle. */
  synchronized void sendBundleOnce(Runnable send) {
    if (!hasBundle) {
      hasBundle = true;
      send.run();
    }
  }

  public CdpSession session() {
    return session;
  }

  public String frameId() {
    return frameId;
  }

  /** Unique only within a renderer process, so it can name another document after a navigation. */
  public int id() {
    return id;
  }

  public String uniqueId() {
    return uniqueId;
  }
}
