package opencli.installer.e2e.stage;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** Cleans up after a main class, however it ends. */
public final class AtExit {
  private AtExit() {}

  /** Also makes an uncaught error end the process, which a server's threads would keep alive. */
  @CanIgnoreReturnValue
  public static <T extends AutoCloseable> T close(T resource) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Io.run(resource::close)));
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, error) -> {
              System.err.println(Throwables.getStackTraceAsString(error));
              System.exit(1);
            });
    return resource;
  }
}
