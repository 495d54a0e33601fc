package opencli.host.download;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.regex.Pattern;
import opencli.host.command.Call;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;

/** Where {@code --path} puts a download. The site chooses at most a new file's name in a folder. */
record Destination(Call call, String path) {
  private static final int MAX_NAME = 120;
  private static final long MAX_SENT = 100 << 20;
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}/\\\\:*?\"<>|]");

  /** Checked before anything is clicked. */
  static Destination checked(Call call, String path) {
    if (path.isBlank()) {
      throw Failure.usage("--path is empty.");
    }
    Destination destination = new Destination(call, path);
    Optional<Path> local = call.caller().files().local(path);
    try {
      if (local.isPresent()) {
        Path folder =
            destination.isFolder() ? local.get() : requireNonNull(local.get().getParent());
        if (!Files.isWritable(
            Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
          throw new Failure(CommonError.FILE_ERROR, "Cannot write in " + folder + ".");
        }
      }
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot make the folder for " + path + ": " + e);
    }
    return destination;
  }

  /** One visible file's name, whatever the site proposed. */
  static String safeName(String proposed) {
    String name = UNSAFE.matcher(proposed).replaceAll("_").replaceAll("^[. -]+|[. ]+$", "");
    while (name.getBytes(UTF_8).length > 2 * MAX_NAME) {
      name = name.substring(name.offsetByCodePoints(0, 1)).replaceFirst("^[. -]+", "");
    }
    return name.isEmpty() ? "download" : name;
  }

  /** Moves Chrome's file here, and returns where it is now. */
  String receive(Path downloaded, String proposedName) {
    try {
      Optional<Path> local = call.caller().files().local(path);
      if (local.isEmpty()) {
        return send(downloaded, safeName(proposedName));
      }
      Path moved =
          isFolder()
              ? moveInto(local.get(), downloaded, safeName(proposedName))
              : Files.move(downloaded, local.get(), StandardCopyOption.REPLACE_EXISTING);
      return moved.toString();
    } catch (IOException e) {
      throw new Failure(
              CommonError.FILE_ERROR,
              "The file was downloaded, but cannot be moved to " + path + ": " + e)
          .with("filename", downloaded.toString());
    }
  }

  /** Numbers the name until it is new. A link of that name counts as taken, and is not followed. */
  static Path moveInto(Path folder, Path file, String name) throws IOException {
    int dot = name.lastIndexOf('.') < 0 ? name.length() : name.lastIndexOf('.');
    for (int copy = 0; ; copy++) {
      String numbered =
          copy == 0 ? name : name.substring(0, dot) + " (" + copy + ")" + name.substring(dot);
      try {
        return Files.move(file, folder.resolve(numbered));
      } catch (FileAlreadyExistsException taken) {
        // The next number may be free.
      }
    }
  }

  private String send(Path downloaded, String name) throws IOException {
    if (Files.size(downloaded) > MAX_SENT) {
      throw new Failure(
              CommonError.TOO_LARGE,
              "The file is over 100 MiB, so it stays on the browser's machine.")
          .with("filename", downloaded.toString());
    }
    String saved =
        call.caller()
            .files()
            .write(
                call.progress(), isFolder() ? path + name : path, Files.readAllBytes(downloaded));
    Files.delete(downloaded);
    return saved;
  }

  private boolean isFolder() {
    return path.endsWith("/")
        || call.caller().files().local(path).filter(Files::isDirectory).isPresent();
  }
}
