package opencli.host.sitemap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import opencli.host.json.Json;

/** One key of the front matter. Its scalars are all text. */
public record Field(Line at, JsonNode value) {
  public String text() {
    return value.isTextual() ? value.asText().strip() : "";
  }

  /** A list's items, or a lone value as a list of one. */
  public List<String> texts() {
    Stream<JsonNode> items = value.isArray() ? value.valueStream() : Stream.of(value);
    return items
        .filter(JsonNode::isTextual)
        .map(item -> item.asText().strip())
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** Names with their details, written as a map, as a list of names or maps, or with commas. */
  public Map<String, JsonNode> members() {
    Map<String, JsonNode> members = new LinkedHashMap<>();
    for (JsonNode item : value.isArray() ? value : List.of(value)) {
      if (item.isTextual()) {
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .split(item.asText())
            .forEach(name -> members.put(name, Json.MAPPER.nullNode()));
      } else if (value.isArray() && item.path("name").isTextual()) {
        members.put(item.path("name").asText(), item);
      } else {
        item.properties().forEach(each -> members.put(each.getKey(), each.getValue()));
      }
    }
    return members;
  }

  /** Whether a word is one of YAML's ways to say yes. */
  public static boolean isYes(String word) {
    return Set.of("true", "yes", "on").contains(word.strip().toLowerCase(Locale.ROOT));
  }
}
