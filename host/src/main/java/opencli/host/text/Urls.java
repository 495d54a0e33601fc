package opencli.host.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;

/** Percent-encoding. */
public final class Urls {
  private Urls() {}

  /** The text as a server reads it, or as it is if it is not well encoded. */
  public static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException strayPercent) {
      return text;
    }
  }
}
