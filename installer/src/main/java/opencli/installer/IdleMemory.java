package opencli.installer;

/**
 * Gives back the heap that a large reply needed, which the JVM would keep while nothing happens.
 */
final class IdleMemory {
  private static final long SLACK = 16 << 20;

  private final Runtime runtime = Runtime.getRuntime();
  private long settledTotal = runtime.totalMemory();
  private long lastFree;

  /** Idle means that nothing to speak of was allocated since the last call. */
  void releaseIfIdle() {
    boolean idle = runtime.freeMemory() == lastFree;
    if (idle && runtime.totalMemory() > settledTotal + SLACK) {
      // The first collection empties the young generation, which only a second can shrink.
      runtime.gc();
      runtime.gc();
      settledTotal = runtime.totalMemory();
    }
    lastFree = runtime.freeMemory();
  }
}
