package opencli.host.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opencli.host.json.Json;

/** Describes JSON as a flat map from paths to types. The items of an array are merged into one. */
final class Shape {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_CHARS = 2048;
  private static final int LONG_STRING = 80;
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][\\w$]*");

  private final Map<String, String> types = new LinkedHashMap<>();
  private int chars;

  private Shape() {}

  static Map<String, String> of(JsonNode value) {
    Shape shape = new Shape();
    shape.describe("$", List.of(value), 0);
    return shape.types;
  }

  static String child(String path, String key) {
    return IDENTIFIER.matcher(key).matches()
        ? path + "." + key
        : path + "[" + Json.write(key) + "]";
  }

  /** False once there is no more room. */
  @CanIgnoreReturnValue
  private boolean describe(String path, List<JsonNode> values, int depth) {
    String type = merged(values, depth);
    chars += path.length() + type.length() + 6;
    if (chars > MAX_CHARS) {
      types.put("(truncated)", "use --detail with --path for the rest");
      return false;
    }
    types.put(path, type);
    if (depth == MAX_DEPTH) {
      return true;
    }
    Map<String, List<JsonNode>> children = new LinkedHashMap<>();
    List<JsonNode> items = new ArrayList<>();
    for (JsonNode value : values) {
      if (value.isArray()) {
        value.forEach(items::add);
      }
      value
          .properties()
          .forEach(
              field ->
                  children
                      .computeIfAbsent(field.getKey(), key -> new ArrayList<>())
                      .add(field.getValue()));
    }
    return (items.isEmpty() || describe(path + "[0]", items, depth + 1))
        && children.entrySet().stream()
            .allMatch(child -> describe(child(path, child.getKey()), child.getValue(), depth + 1));
  }

  /** Each kind of value once, described by the largest of its kind. */
  private static String merged(List<JsonNode> values, int depth) {
    Map<Object, JsonNode> largest = new LinkedHashMap<>();
    values.forEach(
        value ->
            largest.merge(
                value.getNodeType(), value, (one, other) -> size(other) > size(one) ? other : one));
    return largest.values().stream()
        .map(value -> type(value, depth))
        .collect(Collectors.joining("|"));
  }

  private static int size(JsonNode value) {
    return value.isTextual() ? value.textValue().length() : value.size();
  }

  private static String type(JsonNode value, int depth) {
    int size = size(value);
    return switch (value.getNodeType()) {
      case OBJECT ->
          size == 0 ? "object(empty)" : depth == MAX_DEPTH ? "object(keys=" + size + ")" : "object";
      case ARRAY -> "array(" + size + ")";
      case STRING -> size > LONG_STRING ? "string(len=" + size + ")" : "string";
      default -> Ascii.toLowerCase(value.getNodeType().name());
    };
  }
}
