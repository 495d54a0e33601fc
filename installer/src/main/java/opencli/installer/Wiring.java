package opencli.installer;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.cli.Shell;
import opencli.cli.Venue;
import opencli.cli.client.Client;
import opencli.cli.grammar.CommandGrammar;
import opencli.cli.help.Completion;
import opencli.cli.help.Reference;
import opencli.cli.hosts.DaemonCommands;
import opencli.cli.hosts.ProfileCommands;
import opencli.cli.mcp.McpCommand;
import opencli.cli.skills.SkillCommands;
import opencli.host.Engine;
import opencli.host.command.Catalog;
import opencli.host.home.Home;
import opencli.host.home.Product;
import opencli.host.port.Transport;

/** Puts the commands of all modules behind one grammar. */
public record Wiring(Map<String, String> environment) implements Client.LocalShell {
  @Override
  public Shell load(Venue venue) {
    return shell(new Engine(Transport.none(), Home.of(environment)), venue);
  }

  /** Every command, for a reader that runs none of them. */
  public Catalog catalog() {
    return catalog(new Engine(Transport.none(), Home.of(environment)));
  }

  public Shell shell(Engine engine, Venue venue) {
    Catalog catalog = catalog(engine);
    CommandGrammar grammar = new CommandGrammar(catalog);
    return new Shell(grammar, engine.dispatcher(catalog, grammar), venue);
  }

  private Catalog catalog(Engine engine) {
    Home home = Home.of(environment);
    return new Catalog(
        Stream.of(
                engine.commands(),
                SetupCommands.all(environment),
                new ProfileCommands(home).all(),
                new DaemonCommands(home).all(),
                new SkillCommands(Product.distribution().resolve("skills")).all(),
                Completion.commands(),
                List.of(McpCommand.declare(environment, this), Reference.command()))
            .flatMap(List::stream)
            .toList());
  }
}
