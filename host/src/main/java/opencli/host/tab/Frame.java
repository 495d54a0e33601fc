package opencli.host.tab;

import opencli.host.cdp.CdpSession;
import org.jspecify.annotations.Nullable;

/** A frame of the tab as it was when listed, and the session that reaches it. */
public record Frame(
    String id, @Nullable String parentId, String url, String name, CdpSession session) {
  public boolean isMain() {
    return parentId == null;
  }
}
