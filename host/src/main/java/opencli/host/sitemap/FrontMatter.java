package opencli.host.sitemap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The YAML between the dashes at the top of a file. Every scalar stays the text that was written,
 * so that {@code 007} and {@code no} reach a form unchanged.
 *
 * @param open the index of the opening dashes among the file's lines, or -1 without any
 * @param close the index of the closing dashes, or -1
 */
record FrontMatter(Map<String, Field> fields, int open, int close) {
  static final int MAX_DEPTH = 20;
  static final FrontMatter NONE = new FrontMatter(Map.of(), -1, -1);

  private static final YAMLFactory YAML =
      YAMLFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  static FrontMatter read(Path file, List<String> lines) {
    int open = 0;
    while (open < lines.size() && lines.get(open).isBlank()) {
      open++;
    }
    if (open == lines.size() || !lines.get(open).strip().equals("---")) {
      return NONE;
    }
    for (int close = open + 1; close < lines.size(); close++) {
      if (Set.of("---", "...").contains(lines.get(close).stripTrailing())) {
        String yaml = "\n".repeat(open + 1) + String.join("\n", lines.subList(open + 1, close));
        return new FrontMatter(fields(new Line(file, open + 1, yaml + "\n")), open, close);
      }
    }
    throw Problem.invalid(new Line(file, open + 1, ""), "The front matter has no closing ---.");
  }

  private static Map<String, Field> fields(Line yaml) {
    Map<String, Field> fields = new LinkedHashMap<>();
    try (YAMLParser parser = YAML.createParser(yaml.text())) {
      if (parser.nextToken() != null && !parser.hasToken(JsonToken.START_OBJECT)) {
        throw Problem.invalid(yaml, "The front matter must be lines of `key: value`.");
      }
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = Section.key(parser.currentName());
        Line at = new Line(yaml.file(), parser.currentTokenLocation().getLineNr(), key);
        parser.nextToken();
        fields.put(key, new Field(at, value(parser, at)));
      }
      if (parser.nextToken() != null) {
        throw Problem.invalid(yaml, "The front matter must be one map of keys.");
      }
      return fields;
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? yaml.number() : e.getLocation().getLineNr();
      String cause = e.getOriginalMessage().lines().findFirst().orElse("");
      throw Problem.invalid(
          new Line(yaml.file(), Math.max(line, yaml.number()), ""),
          "The front matter is not valid YAML ("
              + cause
              + "). Indent with spaces, and quote a value that has `: ` or starts with a sign.");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode value(YAMLParser parser, Line at) throws IOException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (parser.isCurrentAlias()) {
      throw Problem.invalid(at, "Quote a value that starts with *: YAML takes it for an alias.");
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      ArrayNode items = nodes.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, at));
      }
      return items;
    }
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      ObjectNode members = nodes.objectNode();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        parser.nextToken();
        members.set(name, value(parser, at));
      }
      return members;
    }
    return parser.hasToken(JsonToken.VALUE_NULL)
        ? nodes.nullNode()
        : nodes.textNode(parser.getText());
  }
}
