package opencli.host.workflow;

import com.google.common.net.PercentEscaper;
import java.util.ArrayList;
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
import opencli.host.batch.Placeholders;
import opencli.host.command.Args;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.json.Json;

/** Puts values into the words of a parsed step, each escaped for the place where it lands. */
final class Template {
  private static final Pattern PLACEHOLDER = Placeholders.ANY;
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z\\d+.-]*+:");
  private static final PercentEscaper URL = new PercentEscaper("-._~", false);
  private static final Set<String> SELECTORS = Set.of("target", "source", "selector", "css");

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

  static boolean isRelativeUrl(Command command, String param, String word) {
    return param.equals("url")
        && command.scope().hasSession()
        && isPositional(command, param)
        && !SCHEME.matcher(word).lookingAt();
  }

  /** Checks a step, except for the type of a value that is only complete when the step runs. */
  static void checkAhead(Invocation step) {
    Command command = step.command();
    List<Param<?>> params = new ArrayList<>();
    for (Param<?> param : command.params()) {
      boolean incomplete =
          step.args().words().getOrDefault(param.name(), List.of()).stream()
              .anyMatch(
                  word -> !names(word).isEmpty() || isRelativeUrl(command, param.name(), word));
      params.add(incomplete ? asText(param) : param);
    }
    new Command(
            command.name(),
            command.scope(),
            command.access(),
            command.summary(),
            command.example(),
            params,
            command.timeout(),
            command.handler())
        .check(step.args());
  }

  private static Param<String> asText(Param<?> param) {
    return new Param<>(
        param.name(),
        param.description(),
        Param.Type.TEXT,
        param.positional(),
        param.required(),
        param.repeats(),
        param.secret(),
        null,
        param.omittedWith());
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
        ? word.replaceFirst("^\\{(" + Placeholders.NAME + ")}(?=[/?#])", "{$1:raw}")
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
    return SELECTORS.contains(param) ? Template::css : UnaryOperator.identity();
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
