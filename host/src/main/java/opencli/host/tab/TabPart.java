package opencli.host.tab;

import java.util.Optional;
import opencli.host.cdp.CdpSession;
import opencli.host.failure.Failure;

/**
 * What a feature keeps for one leased tab, from the start of the lease to its end. These methods
 * may run on the port's reading thread: they send, and never wait.
 */
public interface TabPart {
  /** Runs before {@link #attached}, while Chrome has replayed nothing to the session yet. */
  default void attaching(CdpSession session) {}

  /** Why the owner has the tab for now, so that no command may touch it. */
  default Optional<Failure> withheld() {
    return Optional.empty();
  }

  /** Enables domains and restores overrides, in the tab's session and in each frame's. */
  default void attached(CdpSession session) {}

  /** Whether listings may show more of the tab than its origin. */
  default boolean mayShow(TabInfo listed) {
    return withheld().isEmpty();
  }

  /** The debugger has gone, and with it every override. It may attach again. */
  default void detached() {}

  /** The lease has ended. The debugger is still attached, if it was, for what is sent here. */
  default void released() {}
}
