package opencli.installer.machine;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import opencli.host.home.Home;
import opencli.host.home.Product;

/**
 * Everything that setup needs to know about this computer.
 *
 * @param java the Java launcher that runs this process
 */
public record Machine(
    Platform platform, Map<String, String> environment, Path java, Path distribution) {
  public static Machine current(Map<String, String> environment) {
    Platform platform = Platform.current();
    String launcher = platform == Platform.WINDOWS ? "java.exe" : "java";
    Path java = Path.of(System.getProperty("java.home"), "bin", launcher);
    return new Machine(platform, environment, java, Product.distribution());
  }

  public Home home() {
    return Home.of(environment);
  }

  public Path userFolder() {
    return Home.userFolder(environment);
  }

  public Path extension() {
    return distribution.resolve("extension");
  }

  public Path launcher() {
    return distribution.resolve(platform == Platform.WINDOWS ? "bin/opencli.cmd" : "bin/opencli");
  }

  public boolean isRoot() {
    return platform == Platform.LINUX && System.getProperty("user.name").equals("root");
  }

  public boolean hasDisplay() {
    return platform != Platform.LINUX
        || variable("DISPLAY").or(() -> variable("WAYLAND_DISPLAY")).isPresent();
  }

  public Optional<String> variable(String name) {
    return environment.entrySet().stream()
        .filter(entry -> isSameName(entry.getKey(), name) && !entry.getValue().isEmpty())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** Finds a program on the {@code PATH}. */
  public Optional<Path> which(String program) {
    return Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .splitToStream(variable("PATH").orElse(""))
        .map(folder -> Path.of(folder, program))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private boolean isSameName(String one, String other) {
    return platform == Platform.WINDOWS ? one.equalsIgnoreCase(other) : one.equals(other);
  }
}
