package opencli.host.port;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import opencli.host.json.Json;

/** Chrome's framing: a 32-bit length in native byte order, then that much UTF-8 JSON. */
public final class NativeTransport implements Transport {
  /** One byte more and Chrome closes the port. */
  static final int MAX_TO_CHROME = 1024 * 1024;

  static final int MAX_FROM_CHROME = 64 * 1024 * 1024;

  /** Leaves room for base64, which grows a part by a third, and for the envelope. */
  private static final int PART_BYTES = 720 * 1024;

  private final InputStream in;
  private final OutputStream out;

  /** A slice of a message that is too long for one frame; the extension joins them. */
  private record Part(String part, boolean last) {}

  public NativeTransport(InputStream in, OutputStream out) {
    this.in = in;
    this.out = out;
  }

  @Override
  public synchronized void send(byte[] message) throws IOException {
    if (message.length <= MAX_TO_CHROME) {
      writeFrame(message);
      return;
    }
    for (int start = 0; start < message.length; start += PART_BYTES) {
      int end = Math.min(message.length, start + PART_BYTES);
      String slice = Base64.getEncoder().encodeToString(Arrays.copyOfRange(message, start, end));
      writeFrame(Json.MAPPER.writeValueAsBytes(new Part(slice, end == message.length)));
    }
  }

  @Override
  public Optional<byte[]> receive() throws IOException {
    byte[] header = in.readNBytes(Integer.BYTES);
    if (header.length == 0) {
      return Optional.empty();
    }
    int length =
        ByteBuffer.wrap(whole(header, Integer.BYTES)).order(ByteOrder.nativeOrder()).getInt();
    if (length < 0 || length > MAX_FROM_CHROME) {
      throw new IOException(
          "A frame of " + Integer.toUnsignedString(length) + " bytes is over Chrome's limit");
    }
    return Optional.of(whole(in.readNBytes(length), length));
  }

  private static byte[] whole(byte[] read, int expected) throws EOFException {
    if (read.length < expected) {
      throw new EOFException("The port closed inside a frame");
    }
    return read;
  }

  private void writeFrame(byte[] body) throws IOException {
    out.write(
        ByteBuffer.allocate(Integer.BYTES + body.length)
            .order(ByteOrder.nativeOrder())
            .putInt(body.length)
            .put(body)
            .array());
    out.flush();
  }
}
