package opencli.cli;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.cli.hosts.DaemonCommands;
import opencli.cli.hosts.ProfileCommands;
import opencli.host.command.Command;
import opencli.host.home.Home;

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
