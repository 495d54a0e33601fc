package opencli.installer;

import java.util.List;
import java.util.Map;
import opencli.host.command.Command;
import opencli.installer.install.InstallCommands;
import opencli.installer.machine.Machine;

/** The commands that set the product up. They run in the caller's process and need no host. */
public final class SetupCommands {
  private SetupCommands() {}

  public static List<Command> all(Map<String, String> environment) {
    Machine machine = Machine.current(environment);
    return InstallCommands.of(machine);
  }
}
