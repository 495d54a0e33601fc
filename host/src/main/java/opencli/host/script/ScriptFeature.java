package opencli.host.script;

import java.util.List;
import java.util.function.Function;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** {@code run-code} and {@code cdp}. */
public final class ScriptFeature implements Feature {
  public ScriptFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of(RunCode.declare(), CdpCommand.declare());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(tab -> new IssuedObjects());
  }
}
