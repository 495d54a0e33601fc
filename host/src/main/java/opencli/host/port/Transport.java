package opencli.host.port;

import java.io.IOException;
import java.util.Optional;

/** Carries whole JSON messages to and from the extension. */
public interface Transport {
  void send(byte[] message) throws IOException;

  /** The next message, or empty once the other side has gone. */
  Optional<byte[]> receive() throws IOException;

  /** For a process that Chrome did not start, which has the commands but no browser. */
  static Transport none() {
    return new Transport() {
      @Override
      public void send(byte[] message) throws IOException {
        throw new IOException("This process is not connected to a browser");
      }

      @Override
      public Optional<byte[]> receive() {
        return Optional.empty();
      }
    };
  }
}
