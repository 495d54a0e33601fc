package opencli.cli.hosts;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import opencli.host.command.Param;
import opencli.host.failure.Failure;

/**
 * How long to wait for a host.
 *
 * @param blind when nothing says that one is coming
 * @param hopeful when one is starting, or its browser is still running
 */
public record Patience(Duration blind, Duration hopeful) {
  /** Leaves time for a JVM to start and stop within the three seconds that a command may take. */
  public static final Patience DEFAULT =
      new Patience(Duration.ofMillis(1200), Duration.ofSeconds(15));

  private static final String VARIABLE = "OPENCLI_BROWSER_CONNECT_TIMEOUT";

  public static Patience of(Function<String, Optional<String>> variables) {
    return variables.apply(VARIABLE).map(Patience::ofSeconds).orElse(DEFAULT);
  }

  /** Counts the time since a reading of {@link System#nanoTime} as already waited. */
  public Patience since(long nanoTime) {
    return new Patience(blind.minusNanos(System.nanoTime() - nanoTime), hopeful);
  }

  public Patience atMost(Duration limit) {
    return limit.compareTo(hopeful) < 0 ? new Patience(blind, limit) : this;
  }

  private static Patience ofSeconds(String word) {
    int seconds =
        Param.Type.COUNT.parse(
            word, () -> Failure.usage(VARIABLE + " must be a whole number of seconds."));
    return new Patience(Duration.ofSeconds(seconds), Duration.ofSeconds(seconds));
  }
}
