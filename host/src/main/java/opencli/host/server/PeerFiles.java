package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import opencli.host.command.CallerFiles;
import opencli.host.failure.Failure;
import opencli.host.progress.Progress;

/** A caller's files: opened here when that reaches the same file, else by the caller. */
record PeerFiles(Peer peer) implements CallerFiles {
  /** As in {@code <(command)}. Opened in the host, these would be its port to the browser. */
  private static final Pattern PER_PROCESS =
      Pattern.compile("/dev/(std(in|out|err)|tty|fd/.*)|/proc/(self|thread-self)/.*");

  private static final Pattern ROOTED = Pattern.compile("([A-Za-z]:)?[/\\\\].*", Pattern.DOTALL);

  @Override
  public String absolute(String path) {
    Surroundings surroundings = peer.surroundings();
    if (!surroundings.remote()) {
      return disk().resolve(path).toString();
    }
    // The caller's system may spell paths unlike ours.
    String expanded = surroundings.expandTilde(path);
    return ROOTED.matcher(expanded).matches() ? expanded : surroundings.folder() + "/" + expanded;
  }

  @Override
  public Optional<Path> local(String path) {
    return peer.surroundings().remote() || PER_PROCESS.matcher(absolute(path)).matches()
        ? Optional.empty()
        : Optional.of(disk().resolve(path));
  }

  @Override
  public byte[] read(Progress progress, String path) {
    progress.step("reading " + path);
    return local(path).isPresent() ? disk().read(path) : progress.await(peer.readFile(path));
  }

  @Override
  public String write(Progress progress, String path, byte[] content) {
    if (!peer.allowsWritingFiles()) {
      throw new Failure(
          ServerError.FORBIDDEN, "This call is read-only, so it cannot write " + path + ".");
    }
    if (local(path).isPresent()) {
      return disk().write(path, content);
    }
    if (PER_PROCESS.matcher(absolute(path)).matches()) {
      throw Disk.notAFile(path);
    }
    progress.step("writing " + path);
    return new String(progress.await(peer.writeFile(path, content)), UTF_8);
  }

  private Disk disk() {
    return new Disk(peer.surroundings());
  }
}
