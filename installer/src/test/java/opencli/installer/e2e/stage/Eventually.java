package opencli.installer.e2e.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that another process does. The limit is only ever reached by a failure. */
public final class Eventually {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private Eventually() {}

  /** Repeats the assertions until they hold. */
  public static void passes(Runnable assertions) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError notYet) {
        if (System.nanoTime() - deadline > 0) {
          throw notYet;
        }
        Io.run(() -> Thread.sleep(20));
      }
    }
  }

  public static void holds(String what, BooleanSupplier condition) {
    passes(() -> assertThat(condition.getAsBoolean()).as(what).isTrue());
  }
}
