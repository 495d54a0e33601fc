package opencli.host.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import opencli.host.json.Json;

/** Makes the page's words safe to print among ours. */
public final class PageText {
  /**
   * Controls, and what is invisible or reorders its neighbours. Joiners stay, for emoji and
   * scripts.
   */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\p{Cs}\\x{E0000}-\\x{E01EF}&&[^\\u200c\\u200d\\n\\t]]");

  private static final Pattern LIKE_OURS = Pattern.compile("\\[(F?\\p{Nd}+|hover(?:-reveal)?)]");

  private PageText() {}

  /** In double quotes and on one line. {@code [7]} becomes {@code \[7\]}, which is no ref. */
  public static String quoted(String text) {
    if (isPlain(text)) {
      return '"' + text + '"';
    }
    String escaped =
        visible(text)
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace('\t', ' ');
    return '"' + LIKE_OURS.matcher(escaped).replaceAll("\\\\[$1\\\\]") + '"';
  }

  /** For the rest of a line that begins with a key of ours. */
  public static String bare(String text) {
    return LIKE_OURS.matcher(oneLine(text)).replaceAll("\\\\[$1\\\\]");
  }

  public static String oneLine(String text) {
    return visible(text).replace('\n', ' ').replace('\t', ' ');
  }

  /** As JSON that means the same. No array in it may hold a number alone. */
  static String json(JsonNode value) {
    return LIKE_OURS.matcher(visible(Json.write(value))).replaceAll("\\\\u005b$1]");
  }

  public static String visible(String text) {
    return UNSEEN.matcher(text).replaceAll("");
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '[') {
        return false;
      }
    }
    return true;
  }
}
