package opencli.host.command;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import opencli.host.failure.Hint;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;

/** One run of a command: what its handler has to work with. */
public interface Call {
  Invocation invocation();

  Caller caller();

  Progress progress();

  /** The tab that {@code --tab} names, else the session's current one. Fails if the lease ended. */
  Tab tab();

  /** Waits for {@link #tab} to be free. The dispatcher has done so for a command of page scope. */
  @CanIgnoreReturnValue
  Tab takeTurn();

  /** Whether a batch, workflow or script ran this command. */
  boolean isNested();

  /** The commands and their grammar, for a command that runs others. */
  Catalog catalog();

  Invocation parseStep(String session, List<String> words);

  /**
   * Runs another command with all its checks. A tab whose turn it takes stays taken until the
   * outermost command ends.
   */
  @CanIgnoreReturnValue
  Reply run(Invocation step);

  /** Runs a command of the same session, on the same tab. */
  @CanIgnoreReturnValue
  default Reply run(String name, Args args) {
    Args onTab =
        find(Command.TAB)
            .filter(id -> !args.has(Command.TAB))
            .map(id -> args.with(Command.TAB.name(), id))
            .orElse(args);
    return run(new Invocation(catalog().inSession(name).orElseThrow(), sessionName(), onTab));
  }

  default String sessionName() {
    return requireNonNull(invocation().session());
  }

  /** A command for this session, to print as a hint. */
  default String hint(String... words) {
    return Hint.browser(sessionName(), words);
  }

  default <T> T get(Param<T> param) {
    return invocation().args().get(param);
  }

  default <T> Optional<T> find(Param<T> param) {
    return invocation().args().find(param);
  }

  default <T> List<T> all(Param<T> param) {
    return invocation().args().all(param);
  }

  default boolean has(Param<?> param) {
    return invocation().args().has(param);
  }
}
