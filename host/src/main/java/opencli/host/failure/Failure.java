package opencli.host.failure;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.host.json.Fields;
import org.jspecify.annotations.Nullable;

/** An error that the caller is told about, as {@code {"error": {code, message, hint?, ...}}}. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = Logger.getLogger(Failure.class.getName());

  private final transient ErrorCode code;
  private final transient Fields details = new Fields();

  public Failure(ErrorCode code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  public static Failure usage(String message) {
    return new Failure(CommonError.USAGE_ERROR, message);
  }

  /** Anything that is not already a failure is a fault of ours, and its trace goes to the log. */
  public static Failure from(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    if (thrown.getCause() != null
        && (thrown instanceof CompletionException || thrown instanceof ExecutionException)) {
      return from(thrown.getCause());
    }
    LOG.log(Level.SEVERE, "Unexpected exception", thrown);
    return new Failure(
        CommonError.INTERNAL_ERROR,
        "Unexpected " + thrown.getClass().getSimpleName() + "; the host's log has the trace.");
  }

  /** Sets the command to run next, which must run as printed: build it with {@link Hint}. */
  @CanIgnoreReturnValue
  public Failure hint(String command) {
    return with("hint", command);
  }

  @CanIgnoreReturnValue
  public Failure with(String key, @Nullable Object value) {
    details.and(key, value);
    return this;
  }

  public ErrorCode code() {
    return code;
  }

  public boolean is(ErrorCode other) {
    return code.equals(other);
  }

  public String message() {
    return String.valueOf(getMessage());
  }

  public Optional<Object> detail(String key) {
    return Optional.ofNullable(details.asMap().get(key));
  }

  /** The object under the {@code error} key. */
  public Fields toFields() {
    return Fields.of("code", code.code()).and("message", message()).andAll(details);
  }
}
