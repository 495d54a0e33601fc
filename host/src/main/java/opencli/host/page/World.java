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

  /** Only the extension's own world can see into closed shadow roots. */
  final boolean isExtensions;

  /** Child frames whose element the bundle in this world has been shown. */
  final Set<String> adoptedFrames = ConcurrentHashMap.newKeySet();

  volatile boolean bundleSent;

  World(CdpSession session, String frameId, int id, String uniqueId, boolean isExtensions) {
    this.isExtensions = isExtensions;
    this.session = session;
    this.frameId = frameId;
    this.id = id;
    this.uniqueId = uniqueId;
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
