package opencli.host.sitemap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A heading and what follows it, up to the next heading.
 *
 * @param body its lines, without comments, fence marks and {@code steps} blocks
 * @param steps the content of each fenced {@code steps} block
 */
record Section(Line heading, List<Line> body, List<Line> steps) {
  private static final Pattern ITEM =
      Pattern.compile("(?i)[`*]*+(action|pitfall|endpoint) ?: ?+`?+([\\p{L}\\p{N}_.-]++).*");
  private static final Pattern LABEL =
      Pattern.compile(
          "[*_]{0,2}+(\\p{L}[\\p{L}\\p{N}_ ()/,<>`-]{0,60}+)\\*{0,2}+[:：](?:\\*\\*)?+(?!//)(.*)");
  private static final Pattern BULLET = Pattern.compile("\\s*+(?:[-*+]|\\d{1,3}[.)])\\s++");

  /** OpenCLI's long labels, and the short ones that mean the same. */
  private static final Map<String, String> SHORT_LABELS =
      Map.of(
          "preconditions", "pre",
          "precondition", "pre",
          "postconditions", "post",
          "postcondition", "post",
          "failure_signals", "fail",
          "recovery", "recover");

  private static final Set<String> LABELS =
      Set.of(
          "pre",
          "do",
          "post",
          "fail",
          "recover",
          "evidence",
          "state_signature",
          "trigger",
          "symptom",
          "workaround",
          "verified_at",
          "notes",
          "triggers_on_pages",
          "triggered_by_actions",
          "contract_strength",
          "stale",
          "stale_note",
          "stale_by",
          "last_verified",
          "source");

  /** Folds the ways in which people spell a key or a heading. */
  static String key(String spelled) {
    return spelled.strip().toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }

  /** The id, if the heading is {@code <kind>:<id>}. */
  Optional<String> itemId(String kind) {
    Matcher item = ITEM.matcher(heading.text());
    return item.matches() && item.group(1).equalsIgnoreCase(kind)
        ? Optional.of(item.group(2).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  boolean isItem() {
    return ITEM.matcher(heading.text()).matches();
  }

  boolean isTitled(String word) {
    return !isItem() && key(heading.text()).contains(word);
  }

  /** Splits {@code label: value} after any bullet. */
  static Optional<Map.Entry<String, String>> labelled(String line) {
    Matcher label = LABEL.matcher(withoutBullet(line));
    return label.matches()
        ? Optional.of(Map.entry(key(label.group(1)), label.group(2).strip()))
        : Optional.empty();
  }

  static String withoutBullet(String line) {
    Matcher bullet = BULLET.matcher(line);
    return (bullet.lookingAt() ? line.substring(bullet.end()) : line).strip();
  }

  /** The labelled values, written on the label's line or as a list under it. */
  Map<String, List<Line>> fields() {
    Map<String, List<Line>> fields = new LinkedHashMap<>();
    List<Line> open = null;
    for (Line line : body) {
      Map.Entry<String, String> pair = labelled(line.text()).orElse(Map.entry("", ""));
      String label = SHORT_LABELS.getOrDefault(pair.getKey(), pair.getKey());
      if (LABELS.contains(label)) {
        open = fields.computeIfAbsent(label, unused -> new ArrayList<>());
        if (!Set.of("", "|").contains(pair.getValue())) {
          open.add(line.withText(pair.getValue()));
        }
      } else if (line.text().isBlank()) {
        open = open != null && open.isEmpty() ? open : null;
      } else if (open != null && (open.isEmpty() || continuesList(line.text()))) {
        open.add(line.withText(withoutBullet(line.text())));
      } else {
        open = null;
      }
    }
    return fields;
  }

  private static boolean continuesList(String line) {
    return BULLET.matcher(line).lookingAt() || Character.isWhitespace(line.charAt(0));
  }
}
