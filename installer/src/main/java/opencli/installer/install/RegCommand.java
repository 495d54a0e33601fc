package opencli.installer.install;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.failure.Failure;

/** The registry through {@code reg.exe}, which every Windows has. */
final class RegCommand implements Registry {
  private static final Pattern VALUE = Pattern.compile("REG_SZ +(.+)");

  private record Answer(boolean succeeded, String text) {}

  @Override
  public Optional<String> read(String key) {
    return VALUE
        .matcher(reg("query", key, "/ve").text())
        .results()
        .map(m -> m.group(1))
        .findFirst();
  }

  @Override
  public void write(String key, String value) {
    require(reg("add", key, "/ve", "/t", "REG_SZ", "/d", value, "/f"));
  }

  @Override
  public void delete(String key) {
    require(reg("delete", key, "/f"));
  }

  private static void require(Answer answer) {
    if (!answer.succeeded()) {
      throw new Failure(InstallError.INSTALL_FAILED, "reg.exe failed: " + answer.text().strip());
    }
  }

  private static Answer reg(String... words) {
    List<String> command = Stream.concat(Stream.of("reg.exe"), Stream.of(words)).toList();
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      String text = process.inputReader().lines().collect(Collectors.joining("\n"));
      return new Answer(process.onExit().join().exitValue() == 0, text);
    } catch (IOException e) {
      throw new Failure(InstallError.INSTALL_FAILED, "Cannot run reg.exe: " + e.getMessage());
    }
  }
}
