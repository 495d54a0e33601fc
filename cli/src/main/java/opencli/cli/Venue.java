package opencli.cli;

import java.util.Optional;
import opencli.host.command.Caller;
import opencli.host.command.Invocation;
import opencli.host.server.Outcome;

/** The process that a command line was parsed in, which may not be the one to run it. */
public interface Venue {
  /** Empty if the command runs here. Otherwise where it has to go, or how it went there. */
  Optional<Outcome> divert(Invocation invocation, Caller caller);

  /** For a caller that cannot be sent elsewhere: refuses what does not belong here. */
  default void admit(Invocation invocation, Caller caller) {}
}
