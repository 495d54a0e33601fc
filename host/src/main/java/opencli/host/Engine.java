package opencli.host;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Dispatcher;
import opencli.host.command.Grammar;
import opencli.host.home.Home;
import opencli.host.port.Transport;

/** Everything that the host does for one browser profile, short of listening for callers. */
public final class Engine implements AutoCloseable {
  /** What the extension said about itself. The id is random and lasts as long as its install. */
  public record Profile(String id, String extensionVersion, String browser) {}

  public Engine(Transport transport, Home home) {}

  public List<Command> commands() {
    return List.of();
  }

  public Dispatcher dispatcher(Catalog catalog, Grammar grammar) {
    throw new UnsupportedOperationException();
  }

  /** Greets the extension and takes over the leases that it kept. Fails if the versions differ. */
  public Profile connect() {
    throw new UnsupportedOperationException();
  }

  /** Completes when Chrome closes the port. */
  public CompletableFuture<Void> disconnected() {
    throw new UnsupportedOperationException();
  }

  /** Ends every lease, as {@code daemon restart} and {@code daemon stop} do. */
  public void endLeases() {}

  @Override
  public void close() {}
}
