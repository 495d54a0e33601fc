package opencli.installer;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.cli.CliCommands;
import opencli.cli.Shell;
import opencli.cli.Venue;
import opencli.cli.client.Client;
import opencli.cli.grammar.CommandGrammar;
import opencli.host.Engine;
import opencli.host.command.Catalog;
import opencli.host.home.Home;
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

  Shell shell(Engine engine, Venue venue) {
    Catalog catalog = catalog(engine);
    CommandGrammar grammar = new CommandGrammar(catalog);
    return new Shell(grammar, engine.dispatcher(catalog, grammar), venue);
  }

  private Catalog catalog(Engine engine) {
    return new Catalog(
        Stream.of(engine.commands(), SetupCommands.all(environment), CliCommands.all(environment))
            .flatMap(List::stream)
            .toList());
  }
}
