package opencli.host.lease;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one session holds. The extension stores these, so that they outlive a host.
 *
 * @param tabs every tab that it can reach; none once it has ended
 * @param current the tab that commands go to; null if that was closed and none is selected
 * @param refsReserved no ref above this number has been handed out
 */
public record Lease(
    String session,
    boolean bound,
    List<Integer> tabs,
    @Nullable Integer current,
    @Nullable Ending ended,
    int refsReserved) {
  public String kind() {
    return bound ? "bound" : "owned";
  }

  /** Whether only {@code bind} or a release can put the name to use again. */
  boolean failsClosed() {
    return ended != null && (bound || ended == Ending.OWNER_STOPPED);
  }

  Lease holding(List<Integer> newTabs, @Nullable Integer newCurrent) {
    return new Lease(session, bound, List.copyOf(newTabs), newCurrent, null, refsReserved);
  }

  Lease endedBy(Ending reason) {
    return new Lease(session, bound, List.of(), null, reason, refsReserved);
  }
}
