package opencli.host.console;

import java.util.List;
import java.util.function.Function;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** The log of a tab's console, and what went wrong in a load. */
public final class ConsoleFeature implements Feature {

  @Override
  public List<Command> commands() {
    return ConsoleCommands.all();
  }

  @Override
  public List<Gate> gates() {
    return List.of(new LoadReport());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(ConsoleLog::new);
  }
}
