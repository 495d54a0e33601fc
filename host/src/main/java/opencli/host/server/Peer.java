package opencli.host.server;

import java.util.concurrent.CompletableFuture;
import opencli.host.progress.Cancellation;

/** The caller's process, whichever way it is connected. */
public interface Peer {
  Surroundings surroundings();

  Cancellation cancellation();

  /** False for a caller that has promised its user to change nothing. */
  default boolean allowsWritingFiles() {
    return true;
  }

  CompletableFuture<byte[]> readStdin();

  /** Has the caller open a file, for a path that means nothing in this process. */
  CompletableFuture<byte[]> readFile(String path);

  /** Has the caller write a file. The answer is its absolute path. */
  CompletableFuture<byte[]> writeFile(String path, byte[] content);
}
