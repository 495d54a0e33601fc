package opencli.host.progress;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import opencli.host.failure.Failure;

/** One try at something that may need a while to become possible. "Never" is an exception. */
public sealed interface Attempt<T> {
  record Done<T>(T value) implements Attempt<T> {}

  record NotYet<T>(Failure reason) implements Attempt<T> {}

  static <T> Attempt<T> done(T value) {
    return new Done<>(value);
  }

  static <T> Attempt<T> notYet(Failure reason) {
    return new NotYet<>(reason);
  }

  default <U> Attempt<U> then(Function<T, Attempt<U>> next) {
    return this instanceof Done<T> done
        ? next.apply(done.value())
        : notYet(((NotYet<T>) this).reason());
  }

  @CanIgnoreReturnValue
  default T orThrow() {
    if (this instanceof Done<T> done) {
      return done.value();
    }
    throw ((NotYet<T>) this).reason();
  }

  /** Tries at least once, then until the deadline, where the last reason becomes the error. */
  @CanIgnoreReturnValue
  static <T> T repeat(Progress progress, Supplier<Attempt<T>> attempt) {
    return until(progress, attempt, Done.class::isInstance).orThrow();
  }

  /** Looks until the result is as wanted or the deadline has passed, and gives the last one. */
  @CanIgnoreReturnValue
  static <T> T until(Progress progress, Supplier<T> look, Predicate<T> wanted) {
    for (long pause = 0; ; pause = Math.min(100, 2 * pause + 10)) {
      T result = look.get();
      if (wanted.test(result) || progress.isExpired()) {
        return result;
      }
      progress.pause(Duration.ofMillis(pause));
    }
  }
}
