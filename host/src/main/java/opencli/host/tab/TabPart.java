package opencli.host.tab;

import opencli.host.cdp.CdpSession;

/**
 * What a feature keeps for one leased tab, from the start of the lease to its end. These methods
 * may run on the port's reading thread: they send, and never wait.
 */
public interface TabPart {
  /** Enables domains and restores overrides, in the tab's session and in each frame's. */
  default void attached(CdpSession session) {}

  /** The debugger has gone, and with it every override. It may attach again. */
  default void detached() {}

  /** The lease has ended. The debugger is still attached, if it was, for what is sent here. */
  default void released() {}
}
