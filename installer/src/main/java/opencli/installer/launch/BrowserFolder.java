package opencli.installer.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;

/** What the state folder keeps for one launched browser. */
record BrowserFolder(Home home, String name) {
  static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,39}");
  private static final String PARENT = "browsers";

  static List<BrowserFolder> all(Home home) {
    return Stream.ofNullable(home.resolve(PARENT).toFile().list())
        .flatMap(Stream::of)
        .filter(NAME.asMatchPredicate())
        .sorted()
        .map(name -> new BrowserFolder(home, name))
        .toList();
  }

  Path userDataDir() {
    return path().resolve("data");
  }

  Path log() {
    return path().resolve("browser.log");
  }

  boolean exists() {
    return Files.isDirectory(path());
  }

  Optional<LastRun> lastRun() {
    if (!Files.exists(lastRunFile())) {
      return Optional.empty();
    }
    try {
      return Optional.of(Json.MAPPER.readValue(lastRunFile().toFile(), LastRun.class));
    } catch (IOException e) {
      throw new Failure(
          CommonError.FILE_ERROR,
          "Cannot read " + lastRunFile() + "; quit that browser and delete the file.");
    }
  }

  Optional<ProcessHandle> process() {
    return lastRun().flatMap(LastRun::process);
  }

  void save(LastRun run) {
    Home.writePrivate(lastRunFile(), Json.write(run).getBytes(UTF_8));
  }

  /** Keeps two commands from starting, or starting and deleting, one browser at once. */
  <T> T locked(Supplier<T> work) {
    Path parent = home.resolve(PARENT);
    try {
      Home.createPrivateFolder(parent);
      try (FileChannel file =
          FileChannel.open(
              parent.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        File lock = parent.resolve(".lock").toFile();
        lock.setReadable(false, /* ownerOnly= */ false);
        lock.setReadable(true, /* ownerOnly= */ true);
        file.lock();
        return work.get();
      }
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot use " + parent + ": " + e);
    }
  }

  /** Links are removed, never followed. */
  void delete() {
    try {
      MoreFiles.deleteRecursively(path(), RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot delete " + path() + ": " + e);
    }
  }

  private Path path() {
    return home.resolve(PARENT).resolve(name);
  }

  private Path lastRunFile() {
    return path().resolve("last-run.json");
  }
}
