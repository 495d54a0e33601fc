package opencli.installer;

/**
 * Gives back the heap that a large reply needed, which the JVM would keep while nothing happens.
 */
final class IdleMemory {
  private static final long SLACK = 16 << 20;
  private static final int IDLE_CHECKS = 5;

  private final Runtime runtime = Runtime.getRuntime();
  private long settledTotal = runtime.totalMemory();
  private long lastFree;
  private int unchanged;

  /** Free memory moves in large steps, so it stands still while next to nothing is allocated. */
  void releaseIfIdle() {
    unchanged = runtime.freeMemory() == lastFree ? unchanged + 1 : 0;
    if (unchanged >= IDLE_CHECKS && runtime.totalMemory() > settledTotal + SLACK) {
      // The first collection empties the young generation, which only a second can shrink.
      runtime.gc();
      runtime.gc();
      settledTotal = runtime.totalMemory();
    }
    lastFree = runtime.freeMemory();
  }
}
