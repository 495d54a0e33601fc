package opencli.host.network;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.json.Json;

/**
 * A path as shapes spell it, with {@code *} for every item.
 *
 * @param steps a key, an index (from the end if negative), or {@link #EVERY}
 */
record JsonPath(String text, List<Object> steps) {
  private static final Character EVERY = '*';
  private static final int MAX_KEYS_SHOWN = 30;
  private static final Pattern STEP =
      Pattern.compile(
          "\\.?\\[(?:(\\*?)|(-?\\d{1,9})|(\"(?:[^\"\\\\]++|\\\\.)*+\")|'([^']*+)')]|(?:^|\\.)([^.\\[\\]]++)");

  static JsonPath parse(String text) {
    String rest = text.replaceFirst("^\\$(?=[.\\[]|$)|^\\.$", "");
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(rest).useAnchoringBounds(false);
    for (int at = 0; at < rest.length(); at = step.end()) {
      if (!step.region(at, rest.length()).lookingAt()) {
        throw malformed(text);
      }
      steps.add(toStep(step, text));
    }
    return new JsonPath(text, steps);
  }

  /** One value, or an array of them if the path has a {@code *}. */
  JsonNode pick(JsonNode root) {
    List<JsonNode> found = List.of(root);
    for (Object step : steps) {
      List<JsonNode> next = found.stream().flatMap(node -> follow(node, step)).toList();
      if (next.isEmpty()
          && !found.isEmpty()
          && !(step.equals(EVERY) && found.get(0).isContainerNode())) {
        JsonNode last = found.get(0);
        throw new Failure(
                NetworkError.PATH_NOT_FOUND,
                "The body has nothing at " + Json.write(step) + " of " + text + ".")
            .with("found", Shape.of(last).get("$"))
            .with(
                "available",
                last.isObject()
                    ? last.propertyStream().map(Map.Entry::getKey).limit(MAX_KEYS_SHOWN).toList()
                    : null);
      }
      found = next;
    }
    return steps.contains(EVERY) ? Json.MAPPER.createArrayNode().addAll(found) : found.get(0);
  }

  private static Stream<JsonNode> follow(JsonNode node, Object step) {
    if (step.equals(EVERY)) {
      return node.valueStream();
    }
    if (node.isArray() && step.toString().matches("-?\\d{1,9}")) {
      int index = Integer.parseInt(step.toString());
      return Stream.ofNullable(node.get(index < 0 ? node.size() + index : index));
    }
    return Stream.ofNullable(node.get(step.toString()));
  }

  private static Object toStep(Matcher step, String text) {
    if (step.group(1) != null || "*".equals(step.group(5))) {
      return EVERY;
    }
    if (step.group(2) != null) {
      return Integer.valueOf(step.group(2));
    }
    if (step.group(3) == null) {
      return step.group(step.group(4) != null ? 4 : 5);
    }
    try {
      return Json.MAPPER.readValue(step.group(3), String.class);
    } catch (JsonProcessingException badEscape) {
      throw malformed(text);
    }
  }

  private static Failure malformed(String text) {
    return Failure.usage(
        Json.write(text) + " is not a path such as $.items[0].id, items[*].id or $[\"odd key\"].");
  }
}
