package opencli.installer.e2e.stage;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** The ways to run a command and judge how it ended. */
public interface Commands {
  /** Starts it in the background. */
  Running start(String... words);

  @CanIgnoreReturnValue
  default Finished run(String... words) {
    return start(words).finish();
  }

  /** Must succeed. Returns its output without the last newline. */
  @CanIgnoreReturnValue
  default String ok(String... words) {
    return run(words).ok();
  }

  /** Must succeed and print JSON. Pass {@code --json} to a command that prints text. */
  @CanIgnoreReturnValue
  default JsonNode json(String... words) {
    return run(words).json();
  }

  /** Must fail with this error code. Returns the object under {@code error}. */
  @CanIgnoreReturnValue
  default JsonNode fails(String code, String... words) {
    return run(words).fails(code);
  }
}
