package opencli.installer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import opencli.host.command.Command;
import opencli.installer.doctor.Doctor;
import opencli.installer.install.InstallCommands;
import opencli.installer.launch.LaunchCommands;
import opencli.installer.machine.Machine;

/** The commands that set the product up. They run in the caller's process and need no host. */
public final class SetupCommands {
  private SetupCommands() {}

  public static List<Command> all(Map<String, String> environment) {
    Machine machine = Machine.current(environment);
    List<Command> commands = new ArrayList<>(InstallCommands.of(machine));
    commands.add(Doctor.command(machine));
    commands.addAll(LaunchCommands.of(machine));
    return commands;
  }
}
