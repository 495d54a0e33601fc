package opencli.cli.grammar;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import opencli.host.command.Invocation;
import opencli.host.failure.Failure;

/** What a command line asks for. */
public sealed interface Line {
  /**
   * A command to run.
   *
   * @param variables what {@code --profile} and {@code --window} set for this run
   * @param ifNoSuchSite the error to give if the first word was taken for a site and is none
   */
  record Run(
      Invocation invocation,
      Map<String, String> variables,
      Optional<Supplier<Failure>> ifNoSuchSite)
      implements Line {}

  record Help(Topic topic, boolean json) implements Line {}

  record Version(boolean json) implements Line {}
}
