package opencli.host.command;

import java.util.function.Supplier;

/** A rule or record that covers every command, whichever way it came in, nested ones too. */
public interface Gate {
  /** Wraps the whole command, including its wait for the tab. */
  default Reply around(Call call, Supplier<Reply> command) {
    return command.get();
  }

  /** Throws to refuse. Runs just before the handler, when a page command has its turn. */
  default void admit(Call call) {}

  /** Passes each line of a stream, and each status message, on its way to the caller. */
  default Object emitted(Call call, Object line) {
    return line;
  }
}
