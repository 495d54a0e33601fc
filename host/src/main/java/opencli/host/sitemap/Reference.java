package opencli.host.sitemap;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mention of an action, pitfall, endpoint or file.
 *
 * @param kind {@code action}, {@code pitfall}, {@code endpoint}, or {@code file}
 * @param page for an action, the page that it is said to be in, or empty
 */
public record Reference(String kind, String id, String page) {
  private static final String ID = "[\\p{L}\\p{N}_-]++";
  private static final Pattern ITEM =
      Pattern.compile(
          "(?<![\\w/-])(action|pitfall|endpoint)(?::|_id: *+)([\\w-]++)"
              + "(?:`? ++in ++`?(?:\\.\\.?/)?(?:pages/)?("
              + ID
              + ")(?:/index|/actions/"
              + ID
              + ")?\\.md)?");
  private static final Pattern FILE =
      Pattern.compile("(?<![\\w-])((?:pages|workflows)/[\\p{L}\\p{N}_./-]{1,200}\\.md)\\b");

  static List<Reference> in(String text) {
    Stream<Reference> items =
        ITEM.matcher(text)
            .results()
            .map(
                found ->
                    new Reference(
                        found.group(1),
                        lower(found.group(2)),
                        found.group(1).equals("action") ? lower(found.group(3)) : ""));
    Stream<Reference> files =
        FILE.matcher(text).results().map(found -> new Reference("file", lower(found.group(1)), ""));
    return Stream.concat(items, files).distinct().toList();
  }

  /** Reads {@code id}, {@code page/id} or {@code id in pages/page.md} as an action. */
  public static Reference action(String spelled) {
    int slash = spelled.indexOf('/');
    if (spelled.contains(" ")) {
      return in("action:" + spelled).stream()
          .filter(found -> !found.page().isEmpty())
          .findFirst()
          .orElse(new Reference("action", spelled, ""));
    }
    return new Reference(
        "action",
        lower(spelled.substring(slash + 1)),
        lower(spelled.substring(0, Math.max(0, slash))));
  }

  public String spelled() {
    return kind.equals("file")
        ? id
        : kind + ":" + id + (page.isEmpty() ? "" : " in pages/" + page + ".md");
  }

  private static String lower(@Nullable String text) {
    return text == null ? "" : text.toLowerCase(Locale.ROOT);
  }
}
