package opencli.host.sitemap;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line under "Visual anchors", and what of it a program can check.
 *
 * @param needs each must be met, by any one of its probes; none if the line is prose
 */
record Anchor(Line line, List<List<Probe>> needs) {
  private static final Pattern SPAN = Pattern.compile("`([^`]++)`");
  private static final Pattern QUOTED = Pattern.compile("[\"“]([^\"”]{1,300}+)[\"”]");
  private static final Pattern SPAN_OR_QUOTED = Pattern.compile(SPAN + "|" + QUOTED);
  private static final Pattern ROLE = Pattern.compile("role=[\"']?([a-z]++)[\"']?");
  private static final Pattern OR = Pattern.compile("\\s*+(?:[|/]|or)\\s*+");
  private static final Pattern PLACEHOLDER = Pattern.compile("<[\\w-]++>|\\{[\\w-]++}");
  private static final Pattern OPEN_VALUE =
      Pattern.compile("\\^?=\"([^\"<{]*+)(?:" + PLACEHOLDER + ")[^\"]*+\"");
  private static final Pattern TEST_IDS = Pattern.compile("\\[data-testid=\"([\\w|-]++)\"]");

  static List<Anchor> of(Entry page) {
    return page.section("anchor").stream()
        .filter(line -> !line.text().isBlank())
        .map(
            line ->
                new Anchor(line.withText(Section.withoutBullet(line.text())), needs(line.text())))
        .toList();
  }

  private static List<List<Probe>> needs(String line) {
    Map.Entry<String, String> pair = Section.labelled(line).orElse(Map.entry("", ""));
    String label = pair.getKey();
    String value = pair.getValue();
    if (label.equals("a11y")) {
      return grouped(value, SPAN, Anchor::roles);
    } else if (label.equals("text") || label.equals("text_label")) {
      // Text that is not quoted is a description of the text.
      return value.matches("[^`\"“]*") && value.split(" ", -1).length > 4
          ? List.of()
          : grouped(value, SPAN_OR_QUOTED, Anchor::texts);
    } else if (label.equals("testid")) {
      boolean hasSelectors = value.contains("[");
      return grouped(
          value, SPAN, id -> hasSelectors || !id.matches("\\S+") ? selectors(id) : testIds(id));
    } else if (label.startsWith("selector") || label.equals("css")) {
      boolean alone = SPAN.matcher(value).matches();
      return grouped(
          value,
          SPAN,
          css -> alone && css.matches("[a-z\\d >]+") ? List.of(Probe.css(css)) : selectors(css));
    }
    return List.of();
  }

  /** Reads each marked piece, or the whole value if none is marked. */
  private static List<List<Probe>> grouped(
      String value, Pattern piece, Function<String, List<Probe>> read) {
    List<List<Probe>> needs = new ArrayList<>();
    Matcher found = piece.matcher(value);
    int end = -1;
    while (found.find()) {
      if (end < 0 || !OR.matcher(value.substring(end, found.start())).matches()) {
        needs.add(new ArrayList<>());
      }
      needs
          .get(needs.size() - 1)
          .addAll(read.apply(found.group(1) == null ? found.group(2) : found.group(1)));
      end = found.end();
    }
    if (end < 0 && !value.isEmpty()) {
      needs.add(read.apply(value));
    }
    return needs.stream().filter(need -> !need.isEmpty()).toList();
  }

  private static List<Probe> roles(String spelled) {
    Matcher role = ROLE.matcher(spelled);
    if (!role.lookingAt()) {
      return List.of();
    }
    List<Probe> named =
        QUOTED
            .matcher(spelled.substring(role.end()))
            .results()
            .map(name -> beforePlaceholder(name.group(1)))
            .filter(name -> !name.isEmpty())
            .map(name -> new Probe(Map.of("role", role.group(1), "name", name)))
            .toList();
    return named.isEmpty() ? List.of(new Probe(Map.of("role", role.group(1)))) : named;
  }

  private static List<Probe> texts(String spelled) {
    Matcher quoted = QUOTED.matcher(spelled);
    String text = beforePlaceholder(quoted.matches() ? quoted.group(1) : spelled);
    return text.isEmpty() || text.startsWith("pitfall:")
        ? List.of()
        : List.of(new Probe(Map.of("text", text)));
  }

  private static List<Probe> testIds(String ids) {
    return Splitter.on('|')
        .omitEmptyStrings()
        .splitToStream(ids)
        .map(id -> new Probe(Map.of("testid", id)))
        .toList();
  }

  private static List<Probe> selectors(String spelled) {
    Matcher ids = TEST_IDS.matcher(spelled);
    if (ids.matches() && ids.group(1).contains("|")) {
      return testIds(ids.group(1));
    }
    // [id="up_<id>"] can be checked as [id^="up_"], and [id="<id>"] as [id].
    String css =
        OPEN_VALUE
            .matcher(spelled)
            .replaceAll(
                open ->
                    open.group(1).isEmpty()
                        ? ""
                        : Matcher.quoteReplacement("^=\"" + open.group(1) + "\""));
    boolean isSelector =
        css.matches("[\\w*#.\\[].*")
            && css.matches(".*[#.\\[].*")
            && !css.endsWith(".md")
            && !css.contains("<");
    return isSelector && !PLACEHOLDER.matcher(css).find() ? List.of(Probe.css(css)) : List.of();
  }

  private static String beforePlaceholder(String text) {
    return PLACEHOLDER.split(text, -1)[0].strip();
  }
}
