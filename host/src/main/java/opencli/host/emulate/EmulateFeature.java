package opencli.host.emulate;

import java.util.List;
import java.util.function.Function;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Conditions that a tab is made to see. */
public final class EmulateFeature implements Feature {

  @Override
  public List<Command> commands() {
    return List.of(EmulateCommand.command());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(Overrides::new);
  }
}
