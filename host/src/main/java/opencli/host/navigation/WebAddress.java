package opencli.host.navigation;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an address as people type it. */
public final class WebAddress {
  private static final Pattern WEB = Pattern.compile("(?i)https?://[^\\s/?#].*");
  private static final Pattern BARE =
      Pattern.compile(
          "(?i)(localhost|\\[[0-9a-f:]+]|[\\p{L}\\d-]+(?:\\.[\\p{L}\\d-]+)++)(:\\d{1,5})?([/?#].*)?");
  private static final Pattern LOCAL = Pattern.compile("(?i)(.+\\.)?localhost|[\\d.]+|\\[.*");

  private WebAddress() {}

  /**
   * The http or https URL that the text means. Other schemes reach beyond the web, and give none.
   */
  public static Optional<String> complete(String typed) {
    String text = typed.strip();
    if (WEB.matcher(text).matches()) {
      return Optional.of(text);
    }
    Matcher bare = BARE.matcher(text);
    return bare.matches()
        ? Optional.of((LOCAL.matcher(bare.group(1)).matches() ? "http://" : "https://") + text)
        : Optional.empty();
  }
}
