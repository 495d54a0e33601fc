package opencli.installer.e2e.stage;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder. */
public final class Scratch implements AutoCloseable {
  private final Path path = Io.get(() -> Files.createTempDirectory("opencli-").toRealPath());

  public Path path() {
    return path;
  }

  /** A process that is just ending may still write here, so deleting is retried. */
  @Override
  public void close() {
    Eventually.passes(
        () ->
            Io.run(() -> MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE)));
  }
}
