package opencli.host.action;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.aftermath.Traffic;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;
import opencli.host.input.Mouse;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Gathers the commands that act on a page. */
public final class ActionFeature implements Feature {
  private final Actions actions;

  public ActionFeature(Services services) {
    actions = new Actions(services.sessions());
  }

  @Override
  public List<Command> commands() {
    return Stream.of(
            new ClickCommands(actions).commands(),
            new TextCommands(actions).commands(),
            new ControlCommands(actions).commands(),
            List.of(Upload.command(actions), Drag.command(actions)),
            new ScrollCommands(actions).commands(),
            new MouseCommands(actions).commands())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(Mouse::new, tab -> new LastField(), Traffic::new);
  }
}
