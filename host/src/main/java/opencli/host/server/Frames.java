package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * The messages of the terminal protocol: a letter, a text and a NUL. A NUL is the one byte that no
 * argument can hold, so bash needs no escaping. docs/socket.md has the order of a conversation.
 */
public final class Frames {
  public static final String PATH = "/terminal";
  public static final String PROTOCOL = "opencli/1";

  // From the caller.
  public static final char TOKEN = 't';
  public static final char FOLDER = 'd';
  public static final char VARIABLE = 'v';
  public static final char WORD = 'w';

  /** Ends the request. Its text holds the marks below. */
  public static final char RUN = 'g';

  public static final String OUT_IS_SHOWN = "1";
  public static final String ERR_IS_SHOWN = "2";
  public static final String REMOTE = "r";
  public static final char ANSWER = 'a';
  public static final char REFUSAL = 'n';

  /** Asks the command to stop. The host echoes it, and the command's last words follow. */
  public static final char CANCEL = 'c';

  // From the host.
  public static final char PROOF = 'p';
  public static final char OUT = 'o';

  /** Gives a length. That much output follows, and then the host waits for an empty answer. */
  public static final char BULK_OUT = 'b';

  public static final char ERR = 'e';
  public static final char READ_STDIN = 'i';
  public static final char READ_FILE = 'r';

  /** Holds the content in base64, a space, and the path. */
  public static final char WRITE_FILE = 's';

  public static final char EXIT = 'x';
  public static final char REDIRECT = 'l';
  public static final char HAND_BACK = 'j';

  /** One message. */
  public static final class Frame {
    private final byte[] bytes;

    private Frame(byte[] bytes) {
      this.bytes = bytes;
    }

    public char kind() {
      return bytes.length == 0 ? 0 : (char) bytes[0];
    }

    public String text() {
      return UTF_8.decode(payload()).toString();
    }

    ByteBuffer payload() {
      return ByteBuffer.wrap(bytes).position(Math.min(1, bytes.length));
    }
  }

  /** A frame that went on past the length that its reader allows. */
  static final class TooLong extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final InputStream in;
  private final byte[] buffer = new byte[8192];
  private int start;
  private int end;

  public Frames(InputStream in) {
    this.in = in;
  }

  public static byte[] encode(char kind, String text) {
    return (kind + text + '\0').getBytes(UTF_8);
  }

  public Frame next(int limit) throws IOException {
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    while (true) {
      fill();
      int stop = start;
      while (stop < end && buffer[stop] != 0) {
        stop++;
      }
      if (frame.size() + stop - start > limit) {
        throw new TooLong();
      }
      frame.write(buffer, start, stop - start);
      start = Math.min(stop + 1, end);
      if (stop < end) {
        return new Frame(frame.toByteArray());
      }
    }
  }

  /** Passes on the bytes that a {@link #BULK_OUT} announced. */
  public void copy(long length, OutputStream out) throws IOException {
    for (long left = length; left > 0; ) {
      fill();
      int count = (int) Math.min(left, end - start);
      out.write(buffer, start, count);
      start += count;
      left -= count;
    }
  }

  private void fill() throws IOException {
    if (start == end) {
      int count = in.read(buffer);
      if (count < 0) {
        throw new EOFException();
      }
      start = 0;
      end = count;
    }
  }
}
