package opencli.host.record;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.batch.Alternatives;
import opencli.host.batch.Placeholders;
import opencli.host.command.Args;
import opencli.host.command.Catalog;
import opencli.host.command.Invocation;
import opencli.host.json.Json;
import opencli.host.navigation.WebAddress;
import opencli.host.redaction.Redaction;
import opencli.host.sitemap.Address;
import opencli.host.sitemap.Overlay;
import org.jspecify.annotations.Nullable;

/** Writes a tape as a workflow: what was entered becomes parameters, and what followed, checks. */
final class Draft {
  /** Which argument of a command holds what was entered. */
  private static final Map<String, String> ENTERED =
      Map.of(
          "fill",
          "value",
          "type",
          "value",
          "select",
          "option",
          "upload",
          "files",
          "dialog accept",
          "text");

  /** The arguments in which an entered value may come up again, as when a result is clicked. */
  private static final Set<String> ECHOES = Set.of("name", "text", "within", "expected");

  /** A shorter value turns up in other words by chance. */
  private static final int SHORTEST_ECHO = 3;

  private static final CharMatcher YAML_UNSAFE =
      CharMatcher.inRange('\u007f', '\u009f')
          .or(CharMatcher.anyOf("\u2028\u2029\ufeff\ufffe\uffff"));

  private record Input(String title, @Nullable String recorded, boolean secret) {}

  private final Catalog catalog;
  private final Address start;
  private final Map<String, Input> inputs = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<String> gaps;
  private Address at;
  private int results;

  Draft(Catalog catalog, Address start, Tape tape) {
    this.catalog = catalog;
    this.start = start;
    this.at = start;
    gaps = new ArrayList<>(tape.gaps());
    List<Move> moves = tape.moves().stream().filter(move -> !move.command.isEmpty()).toList();
    if (!moves.isEmpty() && !moves.get(0).command.equals("open") && start.isWeb()) {
      add(new Move("open", Args.NONE.with("url", start.spelled()), null));
    }
    for (int i = 0; i < moves.size(); i++) {
      add(moves.get(i));
      // A dialog holds the page up, so nothing can be checked before it is answered.
      if (i + 1 == moves.size() || !moves.get(i + 1).command.matches("(dialog|wait|assert) .*")) {
        addChecks(moves.get(i), i + 1 == moves.size());
      }
    }
  }

  List<String> steps() {
    return lines;
  }

  List<String> parameters() {
    return List.copyOf(inputs.keySet());
  }

  List<String> gaps() {
    return gaps;
  }

  String markdown(String id, String intent, LocalDate today) {
    StringBuilder text = new StringBuilder("---\nschema_version: 1.1\n");
    text.append("workflow_id: ").append(id).append("\nintent: ").append(Overlay.quoted(intent));
    text.append("\ndraft: true\nlast_verified: ").append(today).append("\nsource: local\n");
    text.append(inputs.isEmpty() ? "" : "params:\n");
    inputs.forEach(
        (name, input) -> {
          text.append("  ")
              .append(name)
              .append(":\n    description: ")
              .append(Overlay.quoted(input.title()))
              .append('\n');
          text.append(input.secret() ? "    secret: true\n" : "");
          text.append(
              input.recorded() == null ? "" : "    default: " + exactly(input.recorded()) + "\n");
        });
    text.append("---\n\nRecorded. Check the steps and the defaults, then remove `draft` above.\n");
    gaps.forEach(gap -> text.append("\n- ").append(gap));
    String steps = String.join("\n", lines);
    String fence =
        "`"
            .repeat(
                3
                    + Pattern.compile("`{3,}")
                        .matcher(steps)
                        .results()
                        .mapToInt(run -> run.group().length())
                        .max()
                        .orElse(0));
    return text
        + (gaps.isEmpty() ? "" : "\n")
        + "\n## Steps\n\n"
        + fence
        + "steps\n"
        + steps
        + "\n"
        + fence
        + "\n";
  }

  private void add(Move move) {
    Map<String, List<String>> words = new LinkedHashMap<>();
    move.args
        .words()
        .forEach(
            (name, values) ->
                words.put(
                    name,
                    values.stream()
                        .map(
                            value ->
                                ECHOES.contains(name)
                                    ? withEchoes(value)
                                    : Placeholders.literal(value))
                        .toList()));
    String entered = ENTERED.get(move.command);
    if (entered != null && (move.control != null || move.args.words().containsKey(entered))) {
      List<String> values = move.args.words().getOrDefault(entered, List.of());
      words.put(
          entered,
          values.isEmpty()
              ? List.of(input(move, null))
              : values.stream().map(value -> input(move, value)).toList());
    }
    if (move.command.equals("open")) {
      words.put(
          "url",
          List.of(
              Placeholders.literal(
                  link(move.args.words().getOrDefault("url", List.of("")).get(0)))));
    }
    if (move.control != null && move.control.nth() != null && words.containsKey("nth")) {
      gaps.add(
          "Step "
              + (lines.size() + 1)
              + " goes by position, since nothing else tells its element from the others.");
    }
    addLine(
        move.command,
        new Args(words),
        move.command.startsWith("get ") ? "result" + ++results : null);
  }

  private void addChecks(Move move, boolean isLast) {
    Address arrival = move.arrival;
    boolean acts = move.command.matches("click|dblclick|keys|select|check|uncheck|drag|dialog .*");
    if (arrival != null && acts && !shape(arrival).equals(shape(at))) {
      addLine("wait url", Args.NONE.with("pattern", Placeholders.literal(shape(arrival))), null);
    }
    at = arrival == null ? at : arrival;
    // Numbers in a message, such as a count or an id, will differ next time.
    String words =
        Stream.of(withEchoes(move.message).split("\\S*\\d\\S*(?![^{]*})", -1))
            .map(String::strip)
            .max(Comparator.comparing(String::length))
            .orElse("");
    if (acts
        && (move.announced || isLast)
        && words.length() >= SHORTEST_ECHO
        && Redaction.text(words).equals(words)) {
      addLine("wait text", Args.NONE.with("text", words), null);
    }
  }

  private void addLine(String command, Args args, @Nullable String result) {
    Invocation step = new Invocation(catalog.inSession(command).orElseThrow(), "", args);
    lines.add(new Alternatives(List.of(step), false).spelled(result));
  }

  /** A glob for the path, with a star for each piece that looks like an id or was entered. */
  private String shape(Address url) {
    return Stream.of(url.path().split("/", -1))
        .map(piece -> piece.matches(".*[\\d%+].*") || isEntered(piece) ? "*" : piece)
        .collect(Collectors.joining("/", "*", "*"))
        .replaceAll("\\*+", "*");
  }

  private boolean isEntered(String piece) {
    String letters = piece.replaceAll("[^\\p{L}]", "");
    return !letters.isEmpty()
        && inputs.values().stream()
            .anyMatch(
                input ->
                    input.recorded() != null
                        && input.recorded().replaceAll("[^\\p{L}]", "").equalsIgnoreCase(letters));
  }

  /** Relative on the same origin, and without any query pair that holds a credential. */
  private String link(String typed) {
    Address url = Address.of(WebAddress.complete(typed).orElse(typed));
    String query =
        Stream.of(url.query().split("&", -1))
            .filter(pair -> isClean("/?" + pair))
            .collect(Collectors.joining("&"));
    String rest = (url.path().isEmpty() ? "/" : url.path()) + (query.isEmpty() ? "" : "?" + query);
    String fragment =
        url.fragment().isEmpty() || !isClean("/#" + url.fragment()) ? "" : "#" + url.fragment();
    boolean relative = url.origin().equals(start.origin()) && !rest.startsWith("//");
    return Redaction.urls((relative ? "" : url.origin()) + rest + fragment);
  }

  private static boolean isClean(String url) {
    return Redaction.urls("https://host" + url).equals("https://host" + url);
  }

  /** Declares a parameter named after the field, and returns its placeholder. */
  private String input(Move move, @Nullable String value) {
    String title = move.control == null ? "Answer" : move.control.title();
    String slug =
        CharMatcher.is('_')
            .trimFrom(
                Ascii.truncate(
                    title.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_"), 30, ""));
    String stem = slug.matches("\\p{L}[\\p{L}\\p{N}_]*") ? slug : "value";
    String name = stem;
    for (int n = 2; inputs.containsKey(name); n++) {
      name = stem + "_" + n;
    }
    boolean secret =
        (move.control != null && move.control.secret())
            || Redaction.isSecretName(stem)
            || (value != null && !Redaction.text(value).equals(value));
    inputs.put(name, new Input(title, secret ? null : value, secret));
    return "{" + name + "}";
  }

  /** Text with a placeholder for the longest entered value that it repeats as whole words. */
  private String withEchoes(String text) {
    String best = Placeholders.literal(text);
    int longest = SHORTEST_ECHO - 1;
    for (Map.Entry<String, Input> each : inputs.entrySet()) {
      String value = Objects.requireNonNullElse(each.getValue().recorded(), "");
      int from = text.indexOf(value);
      int to = from + value.length();
      if (value.length() > longest
          && from >= 0
          && !isInWord(text, from - 1)
          && !isInWord(text, to)) {
        longest = value.length();
        best =
            withEchoes(text.substring(0, from))
                + "{"
                + each.getKey()
                + "}"
                + withEchoes(text.substring(to));
      }
    }
    return best;
  }

  private static boolean isInWord(String text, int index) {
    return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
  }

  /** JSON's string is YAML's too, but for a few characters that YAML wants escaped. */
  private static String exactly(String value) {
    StringBuilder yaml = new StringBuilder();
    Json.write(value)
        .chars()
        .forEach(
            c ->
                yaml.append(
                    YAML_UNSAFE.matches((char) c)
                        ? "\\u%04x".formatted(c)
                        : String.valueOf((char) c)));
    return yaml.toString();
  }
}
