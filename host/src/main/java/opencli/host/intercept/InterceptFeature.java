package opencli.host.intercept;

import java.util.List;
import java.util.function.Function;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Rules that answer, block or change a tab's requests. */
public final class InterceptFeature implements Feature {

  @Override
  public List<Command> commands() {
    return InterceptCommands.all();
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(Interception::new);
  }
}
