package opencli.host.command;

import java.util.Optional;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Progress;

/** Whoever ran the command: a shell, an MCP client or a program on another machine. */
public interface Caller {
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
}
