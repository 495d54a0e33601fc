package opencli.host.command;

import java.time.Duration;
import java.util.Optional;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Progress;

/** Whoever ran the command: a shell, an MCP client or a program on another machine. */
public interface Caller {
  /** How many milliseconds the command line spent waiting for a host. */
  String WAITED = "OPENCLI_WAITED_MS";

  /** One of the caller's {@code OPENCLI_*} variables. */
  Optional<String> variable(String name);

  /** All of standard input, which is only asked for when this is called. */
  byte[] stdin(Progress progress);

  /** Prints one line of a stream, as compact JSON. */
  void emit(Object line);

  /** Tells a person how far a long command is. Dropped where nobody watches. */
  void status(String message);

  /** A line on standard error, whether or not a person watches. */
  void warn(String message);

  CallerFiles files();

  Cancellation cancellation();

  default Duration waited() {
    return Duration.ofMillis(variable(WAITED).flatMap(Param.Type.COUNT.parser()).orElse(0));
  }
}
