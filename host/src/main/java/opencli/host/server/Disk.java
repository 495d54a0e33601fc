package opencli.host.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;

/** This machine's files, by paths as a caller typed them. */
public record Disk(Surroundings surroundings) {
  public Path resolve(String path) {
    try {
      Path file = Path.of(surroundings.folder()).resolve(surroundings.expandTilde(path));
      if (!file.isAbsolute()) {
        throw Failure.usage(Json.write(path) + " is relative, and the caller gave no folder.");
      }
      return withoutDots(file);
    } catch (InvalidPathException | IOException e) {
      throw Failure.usage(Json.write(path) + " is not a usable path: " + e.getMessage());
    }
  }

  public byte[] read(String path) {
    Path file = resolve(path);
    if (!Files.exists(file)) {
      throw new Failure(CommonError.FILE_NOT_FOUND, "There is no file " + file + ".");
    }
    if (!Files.isRegularFile(file)) {
      throw notAFile(file.toString());
    }
    return readAnyKind(file);
  }

  /** Reads a pipe too, for a process that can afford to wait on one. */
  public static byte[] readAnyKind(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Limits.readContent(in, file.toString());
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot read " + file + ": " + e);
    }
  }

  /** What comes out of a logged-in browser is private, so the file is 0600. */
  public String write(String path, byte[] content) {
    Path file = resolve(path);
    if (path.endsWith("/") || (Files.exists(file) && !Files.isRegularFile(file))) {
      throw notAFile(file.toString());
    }
    try {
      Home.writePrivate(Files.exists(file) ? file.toRealPath() : file, content);
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot write " + file + ": " + e);
    }
    return file.toString();
  }

  static Failure notAFile(String path) {
    return new Failure(CommonError.NOT_A_FILE, path + " is not a regular file.");
  }

  /** As the system does it: {@code ..} after a symbolic link leaves the link's target. */
  private static Path withoutDots(Path file) throws IOException {
    Path resolved = requireNonNull(file.getRoot());
    for (Path name : file) {
      if (name.toString().equals("..") && Files.exists(resolved)) {
        resolved = resolved.toRealPath();
      }
      resolved = resolved.resolve(name).normalize();
    }
    return resolved;
  }
}
