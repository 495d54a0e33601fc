package opencli.host.console;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/** Spells a console call's arguments as DevTools shows them before anything is expanded. */
final class ConsoleText {
  private static final Pattern SPECIFIER = Pattern.compile("%[sdifoOc%]");

  record Argument(
      String type,
      @Nullable String subtype,
      @Nullable JsonNode value,
      @Nullable String description,
      @Nullable Preview preview) {
    boolean isError() {
      return "error".equals(subtype);
    }
  }

  record Preview(
      String type,
      @Nullable String subtype,
      @Nullable String description,
      boolean overflow,
      List<Property> properties,
      @Nullable List<Entry> entries) {}

  record Property(
      String name, String type, @Nullable String value, @Nullable Preview valuePreview) {}

  record Entry(@Nullable Preview key, Preview value) {}

  private ConsoleText() {}

  static String of(List<Argument> arguments) {
    Deque<Argument> rest = new ArrayDeque<>(arguments);
    List<String> words = new ArrayList<>();
    if (rest.size() > 1 && rest.getFirst().type().equals("string")) {
      words.add(
          SPECIFIER
              .matcher(of(rest.removeFirst()))
              .replaceAll(match -> Matcher.quoteReplacement(fill(match.group(), rest))));
    }
    rest.forEach(argument -> words.add(of(argument)));
    return String.join(" ", words);
  }

  static String of(Argument argument) {
    if (argument.preview() != null && !argument.isError()) {
      return of(argument.preview());
    }
    if (argument.description() != null) {
      return argument.description();
    }
    return argument.value() != null && !argument.type().equals("undefined")
        ? argument.value().asText()
        : "undefined";
  }

  private static String fill(String specifier, Deque<Argument> rest) {
    if (specifier.equals("%%") || rest.isEmpty()) {
      return specifier.equals("%%") ? "%" : specifier;
    }
    String text = of(rest.removeFirst());
    return specifier.equals("%c") ? "" : text;
  }

  private static String of(Preview preview) {
    String description = Objects.requireNonNullElse(preview.description(), "");
    boolean list = "array".equals(preview.subtype()) || "typedarray".equals(preview.subtype());
    if (!preview.type().equals("object")
        || (preview.subtype() != null && !list && preview.entries() == null)) {
      return preview.type().equals("string") ? Json.write(description) : description;
    }
    Stream<String> parts =
        preview.entries() != null
            ? preview.entries().stream()
                .map(
                    entry ->
                        (entry.key() == null ? "" : of(entry.key()) + ": ") + of(entry.value()))
            : preview.properties().stream()
                .map(property -> (list ? "" : property.name() + ": ") + of(property));
    String inside = parts.collect(Collectors.joining(", ")) + (preview.overflow() ? ", ..." : "");
    return list
        ? "[" + inside + "]"
        : (description.equals("Object") ? "" : description + " ") + "{" + inside + "}";
  }

  private static String of(Property property) {
    if (property.valuePreview() != null) {
      return of(property.valuePreview());
    }
    String value = Objects.requireNonNullElse(property.value(), "");
    return property.type().equals("string")
        ? Json.write(value)
        : value.isEmpty() ? property.type() : value;
  }
}
