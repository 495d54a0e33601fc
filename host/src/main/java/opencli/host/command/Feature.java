package opencli.host.command;

import java.util.List;
import java.util.function.Function;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** A family of commands, with whatever it keeps per tab and checks for every command. */
public interface Feature {
  List<Command> commands();

  default List<Gate> gates() {
    return List.of();
  }

  /** Each is made when a tab is leased, and found again with {@link Tab#part}. */
  default List<Function<Tab, TabPart>> tabParts() {
    return List.of();
  }

  /** Runs once the extension has answered and the leases are back, before any command. */
  default void connected(Progress progress) {}
}
