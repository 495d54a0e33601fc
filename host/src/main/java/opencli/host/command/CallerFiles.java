package opencli.host.command;

import java.nio.file.Path;
import java.util.Optional;
import opencli.host.progress.Progress;

/** The caller's disk. Paths are as typed: relative to the caller's folder, or starting with ~. */
public interface CallerFiles {
  /** The path as the caller would find it again. */
  String absolute(String path);

  /** The file as this process and the browser see it; empty when the caller is remote. */
  Optional<Path> local(String path);

  byte[] read(Progress progress, String path);

  /** Creates or replaces a file that the caller named, and returns its absolute path. */
  String write(Progress progress, String path, byte[] content);
}
