package opencli.host.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import opencli.host.home.Home;
import opencli.host.json.Json;

/** Keeps unfinished runs on disk, so that not even a crash makes a resumed run repeat a write. */
final class Checkpoints {
  private static final Duration KEPT_FOR = Duration.ofDays(1);

  private final Path folder;

  Checkpoints(Path folder) {
    this.folder = folder;
  }

  static String digest(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 32);
  }

  void save(String session, Plan plan, Checkpoint checkpoint) {
    Home.writePrivate(file(session, plan), Json.write(checkpoint).getBytes(UTF_8));
  }

  Optional<Checkpoint> find(String session, Plan plan) {
    sweep();
    try {
      return Optional.of(Json.MAPPER.readValue(file(session, plan).toFile(), Checkpoint.class))
          .filter(found -> found.version() == Checkpoint.VERSION);
    } catch (IOException e) {
      // Missing or damaged: either way there is no point known to be safe to go on from.
      return Optional.empty();
    }
  }

  /** False if an old checkpoint is still there. */
  @CanIgnoreReturnValue
  boolean forget(String session, Plan plan) {
    Path file = file(session, plan);
    return file.toFile().delete() || !Files.exists(file);
  }

  /** Parameters can be private, so they do not stay on disk for long. */
  void sweep() {
    long oldest = Instant.now().minus(KEPT_FOR).toEpochMilli();
    File[] expired = folder.toFile().listFiles(file -> file.lastModified() < oldest);
    for (File file : Objects.requireNonNullElse(expired, new File[0])) {
      file.delete();
    }
  }

  private Path file(String session, Plan plan) {
    return folder.resolve(digest(Json.write(List.of(session, plan.id()))) + ".json");
  }
}
