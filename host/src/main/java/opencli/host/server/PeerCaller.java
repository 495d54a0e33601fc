package opencli.host.server;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import opencli.host.command.Caller;
import opencli.host.command.CallerFiles;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Progress;
import org.jspecify.annotations.Nullable;

/** Presents a connected process to a command. */
public final class PeerCaller implements Caller {
  /** Takes what a command says before its reply. */
  public interface Audience {
    void emit(Object line);

    void status(String message);

    void warn(String message);
  }

  private final Peer peer;
  private final Surroundings surroundings;
  private final Audience audience;
  private @Nullable CompletableFuture<byte[]> stdin;

  /** The {@code overrides} are the variables that options such as {@code --profile} stand for. */
  public PeerCaller(Peer peer, Map<String, String> overrides, Audience audience) {
    this.peer = peer;
    this.surroundings = peer.surroundings().with(overrides);
    this.audience = audience;
  }

  @Override
  public Optional<String> variable(String name) {
    return surroundings.variable(name);
  }

  @Override
  public synchronized byte[] stdin(Progress progress) {
    if (stdin == null) {
      stdin = peer.readStdin();
    }
    progress.step("waiting for the end of standard input");
    return progress.await(stdin);
  }

  @Override
  public void emit(Object line) {
    audience.emit(line);
  }

  @Override
  public void status(String message) {
    audience.status(message);
  }

  @Override
  public void warn(String message) {
    audience.warn(message);
  }

  @Override
  public CallerFiles files() {
    return new PeerFiles(peer);
  }

  @Override
  public Cancellation cancellation() {
    return peer.cancellation();
  }
}
