package opencli.host.workflow;

import com.google.common.net.PercentEscaper;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opencli.host.command.Args;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.json.Json;

/** Puts values into the words of a parsed step, each escaped for the place where it lands. */
final class Template {
  static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_-]{0,63}+";

  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\{(" + NAME + "(?::raw)?)}}|\\{(" + NAME + ")(:raw)?}");
  private static final PercentEscaper URL = new PercentEscaper("-._~", false);
  private static final Set<String> SELECTORS =
      Set.of("target", "source", "destination", "selector", "css", "within");

  private Template() {}

  /** The names that a step uses. In a script, braces that name nothing are the script's own. */
  static Set<String> names(Invocation step) {
    return step.args().words().values().stream()
        .flatMap(List::stream)
        .flatMap(word -> names(word).stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  static List<String> names(String word) {
    return PLACEHOLDER
        .matcher(word)
        .results()
        .map(found -> found.group(2))
        .filter(Objects::nonNull)
        .toList();
  }

  static Args fill(Invocation step, Function<String, Optional<String>> values) {
    Map<String, List<String>> filled = new LinkedHashMap<>();
    step.args()
        .words()
        .forEach(
            (param, words) ->
                filled.put(
                    param,
                    words.stream()
                        .map(
                            word ->
                                fill(
                                    rawIfBase(param, word),
                                    values,
                                    escape(step.command(), param, word)))
                        .toList()));
    return new Args(filled);
  }

  static String fill(
      String word, Function<String, Optional<String>> values, UnaryOperator<String> escape) {
    return PLACEHOLDER
        .matcher(word)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) != null
                        ? "{" + found.group(1) + "}"
                        : values
                            .apply(found.group(2))
                            .map(found.group(3) == null ? escape : UnaryOperator.identity())
                            .orElse(found.group())));
  }

  /** The forms in which a value can reach a reply. */
  static List<String> spellings(String value) {
    String inUrl = URL.escape(value);
    String quoted = Json.write(value);
    return List.of(
        value,
        inUrl,
        inUrl.replace("%20", "+"),
        quoted.substring(1, quoted.length() - 1),
        css(value),
        string(value));
  }

  /** In <code>{base}/inbox</code> the value is the start of the URL, not a piece of it. */
  private static String rawIfBase(String param, String word) {
    return param.equals("url")
        ? word.replaceFirst("^\\{(" + NAME + ")}(?=[/?#])", "{$1:raw}")
        : word;
  }

  private static UnaryOperator<String> escape(Command command, String param, String word) {
    if (command.access() == Command.Access.CODE
        && isPositional(command, param)
        && !SELECTORS.contains(param)) {
      return Template::string;
    }
    if (command.name().equals("wait xhr")) {
      return value -> value.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
    }
    if (PLACEHOLDER.matcher(word).matches()) {
      return UnaryOperator.identity();
    }
    if (param.equals("url") || command.name().endsWith(" url")) {
      return URL::escape;
    }
    if (command.name().equals("fetch") && (param.equals("data") || param.equals("body"))) {
      return word.matches("(?s)\\s*(\\{\\s*\"|\\[).*") ? Template::string : URL::escape;
    }
    return SELECTORS.contains(param) && word.matches("(?s).*[#.\\[].*")
        ? Template::css
        : UnaryOperator.identity();
  }

  private static boolean isPositional(Command command, String name) {
    return command.params().stream()
        .anyMatch(param -> param.positional() && param.name().equals(name));
  }

  /** Valid both in an identifier and between either kind of quotes. */
  private static String css(String value) {
    StringBuilder escaped = new StringBuilder();
    value
        .codePoints()
        .forEach(
            c ->
                escaped.append(
                    Character.isLetter(c) ? Character.toString(c) : "\\%06x ".formatted(c)));
    return escaped.toString();
  }

  /** Valid in JSON and between any of JavaScript's quotes, and unable to call anything outside. */
  private static String string(String value) {
    StringBuilder escaped = new StringBuilder();
    value
        .chars()
        .forEach(
            c ->
                escaped.append(
                    Character.isLetterOrDigit(c) ? Character.toString(c) : "\\u%04x".formatted(c)));
    return escaped.toString();
  }
}
