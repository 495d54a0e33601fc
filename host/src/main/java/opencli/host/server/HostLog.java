package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import opencli.host.failure.Failure;
import opencli.host.home.Home;

/**
 * The log that all of a user's hosts share: two private files of a megabyte each. The JDK's file
 * handler can neither share a file nor keep it private.
 */
public final class HostLog extends Handler {
  static final int MOST_BYTES = 1 << 20;
  private static final int MOST_IN_AN_ENTRY = 16_000;

  private final Path file;

  HostLog(Home home) {
    file = file(home);
    setFormatter(new SimpleFormatter());
  }

  public static Path file(Home home) {
    return home.resolve("host.log");
  }

  /** Sends all logging of this process here, and nowhere else. */
  public static void start(Home home) {
    LogManager.getLogManager().reset();
    Logger.getLogger("").addHandler(new HostLog(home));
  }

  @Override
  public synchronized void publish(LogRecord event) {
    boolean ours = String.valueOf(event.getLoggerName()).startsWith("opencli");
    if (!ours && event.getLevel().intValue() < Level.WARNING.intValue()) {
      return;
    }
    try {
      if (file.toFile().length() > MOST_BYTES) {
        Files.move(file, Path.of(file + ".1"), StandardCopyOption.ATOMIC_MOVE);
      }
      if (!Files.exists(file)) {
        Home.writePrivate(file, new byte[0]);
      }
      Files.write(file, entry(event).getBytes(UTF_8), StandardOpenOption.APPEND);
    } catch (IOException | Failure e) {
      // A log that cannot be written must not fail a command, and there is nowhere to say so.
    }
  }

  private String entry(LogRecord event) {
    String trace =
        event.getThrown() == null ? "" : "\n" + Throwables.getStackTraceAsString(event.getThrown());
    String text = (getFormatter().formatMessage(event) + trace).strip();
    return String.join(
        " ",
        event.getInstant().toString(),
        Long.toString(ProcessHandle.current().pid()),
        event.getLevel().getName(),
        text.substring(0, Math.min(text.length(), MOST_IN_AN_ENTRY)) + "\n");
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
