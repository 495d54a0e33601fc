package opencli.installer.e2e.stage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.Callable;

/** Turns a checked exception into a failed test. */
public final class Io {
  /** Work that may throw anything. */
  public interface Work {
    void run() throws Exception;
  }

  private Io() {}

  @CanIgnoreReturnValue
  public static <T> T get(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  public static void run(Work work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }
}
