package opencli.host.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import opencli.host.failure.Failure;

/** Reads a file that a person saved. */
public final class Utf8 {
  private Utf8() {}

  /** The text without a byte-order mark. {@code what} starts the sentence of the error. */
  public static String decode(byte[] content, String what) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw Failure.usage(what + " is not UTF-8 text. Save it as UTF-8.");
    }
  }
}
