package opencli.host.command;

import java.util.List;
import java.util.Optional;

/** Every command, in the order that help shows them. */
public record Catalog(List<Command> commands) {
  /** A command that follows {@code browser <session>}. */
  public Optional<Command> inSession(String name) {
    return find(name, true);
  }

  /** A command that follows {@code opencli}. */
  public Optional<Command> topLevel(String name) {
    return find(name, false);
  }

  private Optional<Command> find(String name, boolean hasSession) {
    return commands.stream()
        .filter(
            command -> command.name().equals(name) && command.scope().hasSession() == hasSession)
        .findFirst();
  }
}
