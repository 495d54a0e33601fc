package opencli.host.profile;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/** How to reach one profile's host. Stored as {@code key=value} lines, which bash can read. */
public record Endpoint(String profile, int port, long pid, long browserPid, Secrets secrets) {
  private static final String FORMAT = "1";

  /** Empty for a file that has gone, is damaged or has another format. */
  public static Optional<Endpoint> read(Path file) {
    Properties lines = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      lines.load(reader);
      if (!FORMAT.equals(lines.getProperty("format"))) {
        return Optional.empty();
      }
      return Optional.of(
          new Endpoint(
              value(lines, "profile"),
              Integer.parseInt(value(lines, "port")),
              Long.parseLong(value(lines, "pid")),
              Long.parseLong(value(lines, "browser")),
              new Secrets(value(lines, "token"), value(lines, "greeting"), value(lines, "proof"))));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** While the browser runs, its extension starts a new host whenever this one ends. */
  public boolean isBrowserRunning() {
    return ProcessHandle.of(browserPid).isPresent();
  }

  /** The id of the process that started a host. On Windows, Chrome does so through cmd.exe. */
  public static long browserOf(ProcessHandle host) {
    return host.parent()
        .flatMap(
            parent ->
                parent.info().command().orElse("").endsWith("cmd.exe")
                    ? parent.parent()
                    : Optional.of(parent))
        .map(ProcessHandle::pid)
        .orElse(0L);
  }

  String toLines() {
    return String.join(
        "\n",
        "format=" + FORMAT,
        "profile=" + profile,
        "port=" + port,
        "pid=" + pid,
        "browser=" + browserPid,
        "token=" + secrets.token(),
        "greeting=" + secrets.greeting(),
        "proof=" + secrets.proof(),
        "");
  }

  private static String value(Properties lines, String key) throws IOException {
    String value = lines.getProperty(key, "");
    if (value.isEmpty()) {
      throw new IOException("No " + key);
    }
    return value;
  }
}
