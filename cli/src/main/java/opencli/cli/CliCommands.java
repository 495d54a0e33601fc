package opencli.cli;

import opencli.host.command.Command;
import opencli.cli.hosts.DaemonCommands;
import opencli.host.home.Home;
import java.util.List;
import java.util.Map;
import opencli.cli.hosts.ProfileCommands;
import java.util.stream.Stream;

/** The commands that are about the command line and its hosts, not about a page. */
public final class CliCommands {
  private CliCommands() {}

  public static List<Command> all(Map<String, String> environment) {
    Home home = Home.of(environment);
    return Stream.of(new ProfileCommands(home).all(), new DaemonCommands(home).all())
        .flatMap(List::stream)
        .toList();
  }
}
