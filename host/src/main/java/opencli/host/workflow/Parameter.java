package opencli.host.workflow;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import opencli.host.batch.Placeholders;
import opencli.host.json.Json;
import opencli.host.sitemap.Entry;
import opencli.host.sitemap.Line;
import opencli.host.sitemap.Problem;
import org.jspecify.annotations.Nullable;

/** One of the {@code params} in a workflow's front matter. */
record Parameter(
    String name,
    @Nullable String description,
    @JsonProperty("default") @Nullable String fallback,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean secret) {

  private static final Set<String> KEYS =
      Set.of("name", "description", "default", "secret", "required", "type", "example");

  static List<Parameter> of(Entry workflow) {
    return workflow
        .field("params")
        .map(
            field ->
                field.members().entrySet().stream()
                    .map(each -> read(field.at(), each.getKey(), each.getValue()))
                    .toList())
        .orElse(List.of());
  }

  /** Without a default that is secret. */
  Parameter shown() {
    return secret ? new Parameter(name, description, null, true) : this;
  }

  String variable() {
    return "OPENCLI_PARAM_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static Parameter read(Line at, String name, JsonNode details) {
    if (!name.matches(Placeholders.NAME)) {
      throw Problem.invalid(
          at, Json.write(name) + " cannot name a parameter: use letters, digits, _ and -.");
    }
    if (details.isValueNode()) {
      return new Parameter(name, details.isNull() ? null : details.asText(), null, false);
    }
    Map<String, String> keys = new HashMap<>();
    for (Map.Entry<String, JsonNode> each : details.properties()) {
      String key = each.getKey().toLowerCase(Locale.ROOT);
      // A misspelt `secret` must not pass, since the value would then be printed.
      if (!KEYS.contains(key) || each.getValue().isContainerNode()) {
        throw Problem.invalid(
            at,
            "The parameter "
                + name
                + " has "
                + Json.write(each.getKey())
                + ". It can have a description, a default and secret, each one value; quote text that has a comma.");
      }
      keys.put(key, each.getValue().isNull() ? "" : each.getValue().asText());
    }
    boolean secret = !keys.getOrDefault("secret", "false").matches("(?i)false|no|off");
    boolean optional = keys.getOrDefault("required", "").matches("(?i)false|no|off");
    return new Parameter(
        name, keys.get("description"), keys.getOrDefault("default", optional ? "" : null), secret);
  }
}
