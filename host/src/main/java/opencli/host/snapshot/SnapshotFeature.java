package opencli.host.snapshot;

import java.util.List;
import java.util.function.Function;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.page.ListenerScan;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** {@code state}, and what it keeps for each tab. */
public final class SnapshotFeature implements Feature {
  @Override
  public List<Command> commands() {
    return List.of(StateCommand.declare());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(ListenerScan::new, tab -> new LastStates());
  }
}
