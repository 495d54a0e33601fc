package opencli.host.server;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import jdk.net.ExtendedSocketOptions;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.Blocker;

/** A connection that has left HTTP behind, as blocking streams for a thread of its own. */
final class Duplex extends AbstractConnection {
  private final Consumer<Duplex> conversation;

  Duplex(EndPoint endPoint, Executor executor, Consumer<Duplex> conversation) {
    super(endPoint, executor);
    this.conversation = conversation;
  }

  @Override
  public void onOpen() {
    super.onOpen();
    getExecutor().execute(() -> conversation.accept(this));
  }

  @Override
  public void onFillable() {
    // Reads wait on callbacks of their own.
  }

  InputStream input() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return fill(ByteBuffer.wrap(into, offset, length).slice().limit(0));
      }
    };
  }

  synchronized void write(byte[] bytes) throws IOException {
    try (Blocker.Callback written = Blocker.callback()) {
      getEndPoint().write(written, ByteBuffer.wrap(bytes));
      written.block();
    }
  }

  void execute(Runnable task) {
    getExecutor().execute(task);
  }

  private int fill(ByteBuffer buffer) throws IOException {
    int count;
    while ((count = getEndPoint().fill(buffer)) == 0) {
      acknowledgeNow();
      try (Blocker.Callback readable = Blocker.callback()) {
        getEndPoint().fillInterested(readable);
        readable.block();
      }
    }
    return count;
  }

  /**
   * Bash writes a line at a time and cannot turn off Nagle's algorithm, so each further line would
   * wait 40 ms for a delayed acknowledgement of the first.
   */
  private void acknowledgeNow() throws IOException {
    if (getEndPoint().getTransport() instanceof SocketChannel channel
        && channel.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK)) {
      channel.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
    }
  }
}
