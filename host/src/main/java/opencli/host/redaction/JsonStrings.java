package opencli.host.redaction;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Collection;
import java.util.Map;
import java.util.function.UnaryOperator;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/** Changes the strings in a value that is printed as JSON. What does not change is not copied. */
final class JsonStrings {
  private JsonStrings() {}

  static Object change(Object value, UnaryOperator<String> change) {
    if (value instanceof String text) {
      return change.apply(text);
    }
    if (!changes(value, change)) {
      return value;
    }
    return changed(Json.tree(value), change);
  }

  static JsonNode changed(JsonNode node, UnaryOperator<String> change) {
    if (node.isTextual()) {
      return TextNode.valueOf(change.apply(node.textValue()));
    }
    if (node.isArray()) {
      ArrayNode copy = Json.MAPPER.createArrayNode();
      node.forEach(item -> copy.add(changed(item, change)));
      return copy;
    }
    if (node.isObject()) {
      ObjectNode copy = Json.MAPPER.createObjectNode();
      node.properties()
          .forEach(
              field -> copy.set(change.apply(field.getKey()), changed(field.getValue(), change)));
      return copy;
    }
    return node;
  }

  private static boolean changes(@Nullable Object value, UnaryOperator<String> change) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return false;
    }
    if (value instanceof String text) {
      return !change.apply(text).equals(text);
    }
    if (value instanceof TextNode text) {
      return changes(text.textValue(), change);
    }
    if (value instanceof Fields fields) {
      return changes(fields.asMap().entrySet(), change);
    }
    if (value instanceof ObjectNode object) {
      return changes(object.properties(), change);
    }
    if (value instanceof Map.Entry<?, ?> field) {
      return changes(field.getKey(), change) || changes(field.getValue(), change);
    }
    if (value instanceof JsonNode || value instanceof Collection<?>) {
      for (Object item : (Iterable<?>) value) {
        if (changes(item, change)) {
          return true;
        }
      }
      return false;
    }
    return changes(Json.tree(value), change);
  }
}
