package opencli.host.home;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;

/** The state folder. Folders in it are 0700 and files 0600. */
public record Home(Path root) {
  public static Home of(Map<String, String> environment) {
    String chosen = environment.getOrDefault("OPENCLI_HOME", "");
    return new Home(
        chosen.isEmpty()
            ? userFolder(environment).resolve(".opencli")
            : Path.of(chosen).toAbsolutePath());
  }

  /** The variable, not {@code user.home}, which ignores a changed {@code HOME}. */
  public static Path userFolder(Map<String, String> environment) {
    return Path.of(
        environment.getOrDefault(
            "HOME", environment.getOrDefault("USERPROFILE", System.getProperty("user.home"))));
  }

  public Path resolve(String relative) {
    return root.resolve(relative);
  }

  public static void createPrivateFolder(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }

  /** Replaces a file in one step, so that a reader never sees half of it. */
  public static void writePrivate(Path file, byte[] content) {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    try {
      createPrivateFolder(folder);
      Path draft = Files.createTempFile(folder, ".", ".tmp");
      try {
        Files.move(Files.write(draft, content), file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot write " + file + ": " + e);
    }
  }
}
