package opencli.installer.e2e.stage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.home.Home;

/**
 * Runs a program as a user's shell would.
 *
 * @param command the words that every run starts with
 * @param variables added to this process's, from which those of opencli are first removed
 * @param folder the working directory
 */
public record Terminal(
    List<String> command, Map<String, String> variables, Path folder, String stdin)
    implements Commands {
  /** What the build made. */
  public static final Path DISTRIBUTION = Path.of("target/opencli").toAbsolutePath();

  /** The {@code opencli} of a user whose home folder is {@code home}. */
  public static Terminal of(Path distribution, Path home) {
    return new Terminal(
        List.of(distribution.resolve("bin/opencli").toString()),
        Map.of("HOME", home.toString(), "XDG_CONFIG_HOME", home.resolve(".config").toString()),
        home,
        "");
  }

  public Path home() {
    return Path.of(variables.get("HOME"));
  }

  public Path stateFolder() {
    return Home.of(variables).root();
  }

  public Terminal in(Path otherFolder) {
    return new Terminal(command, variables, otherFolder, stdin);
  }

  public Terminal withStdin(String text) {
    return new Terminal(command, variables, folder, text);
  }

  public Terminal withVariable(String name, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(name, value);
    return new Terminal(command, more, folder, stdin);
  }

  /** Another program, with the same variables and folder. */
  public Terminal program(String... words) {
    return new Terminal(List.of(words), variables, folder, stdin);
  }

  /** The same program, with these words before those of each run. */
  public Terminal prefixed(String... words) {
    return new Terminal(line(words), variables, folder, stdin);
  }

  /** Writes a file, relative to the working directory. */
  @CanIgnoreReturnValue
  public Path write(String name, String content) {
    Path file = folder.resolve(name);
    Io.get(() -> Files.createDirectories(file.getParent()));
    return Io.get(() -> Files.writeString(file, content));
  }

  /** For a test that needs the pipes themselves. */
  public ProcessBuilder builder(String... words) {
    ProcessBuilder builder = new ProcessBuilder(line(words)).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("OPENCLI_"));
    builder.environment().putAll(variables);
    return builder;
  }

  @Override
  public Running start(String... words) {
    return new Running(builder(words), stdin);
  }

  private List<String> line(String... words) {
    return Stream.concat(command.stream(), Stream.of(words)).toList();
  }
}
