package opencli.host.server;

import java.io.IOException;
import java.io.InputStream;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;

/** The most that a caller may send. */
public final class Limits {
  /** Of one command line with its variables: four times what Linux lets a process have. */
  public static final int REQUEST_BYTES = 8 << 20;

  public static final int WORDS = 10_000;

  /** Of standard input, or of one file that is read. */
  public static final int CONTENT_BYTES = 64 << 20;

  /** That content in base64, with room for line breaks and an envelope. */
  public static final int ENCODED_BYTES = CONTENT_BYTES / 2 * 3;

  private Limits() {}

  /** Reads to the end, unless that is past the limit for content. */
  public static byte[] readContent(InputStream in, String what) throws IOException {
    return checkContent(in.readNBytes(CONTENT_BYTES + 1), what);
  }

  static byte[] checkContent(byte[] content, String what) {
    if (content.length > CONTENT_BYTES) {
      throw exceeded(what, CONTENT_BYTES);
    }
    return content;
  }

  static Failure exceeded(String what, int bytes) {
    return new Failure(
        CommonError.TOO_LARGE, what + " is over the limit of " + (bytes >> 20) + " MiB.");
  }

  static void checkWords(int count) {
    if (count > WORDS) {
      throw new Failure(CommonError.TOO_LARGE, "A command has at most " + WORDS + " words.");
    }
  }
}
