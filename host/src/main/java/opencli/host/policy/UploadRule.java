package opencli.host.policy;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import opencli.host.json.Json;
import opencli.host.policy.Denial.Rule;

/**
 * Which local files may be given to a site: those in the owner's folders if any are listed, and
 * nothing hidden unless a listed folder is itself inside the hidden one.
 *
 * @param state our state folder, which counts as hidden under any name
 */
record UploadRule(List<Path> folders, Path state) {
  static UploadRule of(List<String> listed, Path userFolder, Path state) {
    List<Path> folders = new ArrayList<>();
    for (String folder : listed) {
      try {
        folders.add(
            folder.startsWith("~") ? Path.of(userFolder + folder.substring(1)) : Path.of(folder));
      } catch (InvalidPathException e) {
        throw new Denial(
                Rule.UPLOAD_FOLDERS,
                "The owner's upload folder " + Json.write(folder) + " is not a path.")
            .failure();
      }
    }
    return new UploadRule(folders, state);
  }

  /** A link can neither lead out of the folders nor disguise a hidden file, in either direction. */
  Optional<Denial> against(Path file) {
    Path real = resolved(file);
    if (!folders.isEmpty() && roots().noneMatch(real::startsWith)) {
      return Optional.of(
          new Denial(
              Rule.UPLOAD_FOLDERS,
              real
                  + " is outside the folders that the owner allows uploads from: "
                  + folders
                  + "."));
    }
    return Stream.of(real, file.normalize())
        .filter(this::isHidden)
        .findFirst()
        .map(
            hidden ->
                new Denial(
                    Rule.UPLOAD_FOLDERS,
                    hidden
                        + " is a dot-file, or in a dot-folder or the state folder. Such files often hold credentials, so only the owner can allow it, in the extension's options."));
  }

  private boolean isHidden(Path file) {
    int vouchedFor = roots().filter(file::startsWith).mapToInt(Path::getNameCount).max().orElse(0);
    Path realState = resolved(state);
    return (file.startsWith(realState) && realState.getNameCount() > vouchedFor)
        || IntStream.range(vouchedFor, file.getNameCount())
            .anyMatch(i -> file.getName(i).toString().startsWith("."));
  }

  private Stream<Path> roots() {
    return folders.stream().flatMap(folder -> Stream.of(folder.normalize(), resolved(folder)));
  }

  private static Path resolved(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      // The command reports a missing file, and a remote caller's files have only their names here.
      return path.normalize();
    }
  }
}
