package opencli.installer.launch;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The latest start of a launched browser.
 *
 * @param profile the id that its extension gave itself, once it has connected
 */
record LastRun(
    int format,
    String executable,
    boolean headless,
    long pid,
    long startedAtSecond,
    @Nullable String profile) {
  private static final int FORMAT = 1;

  /** A process's start time is derived from the clock, which may be corrected meanwhile. */
  private static final long CLOCK_TOLERANCE_SECONDS = 30;

  static LastRun of(
      String executable, boolean headless, ProcessHandle process, @Nullable String profile) {
    return new LastRun(FORMAT, executable, headless, process.pid(), startOf(process), profile);
  }

  /** A process that has ended counts as alive until it is reaped, but it has no command. */
  static boolean isRunning(ProcessHandle process) {
    return process.info().command().isPresent();
  }

  /** Empty once it has ended, even if another has been given its id. */
  Optional<ProcessHandle> process() {
    return ProcessHandle.of(pid)
        .filter(LastRun::isRunning)
        .filter(process -> Math.abs(startOf(process) - startedAtSecond) < CLOCK_TOLERANCE_SECONDS);
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
  }
}
