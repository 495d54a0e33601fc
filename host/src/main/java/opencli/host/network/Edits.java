package opencli.host.network;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import opencli.host.failure.Failure;
import opencli.host.json.Json;

/**
 * Applies {@code --set name=value} to a captured request. The name is looked for in the query, in a
 * form and at any depth of JSON, also JSON inside a parameter. It must be in one place, or in none.
 */
final class Edits {
  /** Where a value is, and how to make the request with another one there. */
  private record Place(String path, Function<String, Outgoing> set) {}

  /** The new request, and the full path of what was set. */
  record Edited(Outgoing request, String path) {}

  private final String name;
  private final List<Place> places = new ArrayList<>();

  private Edits(String name) {
    this.name = name;
  }

  static Edited apply(Outgoing request, String assignment) {
    int equals = assignment.indexOf('=');
    if (equals < 1) {
      throw Failure.usage("--set takes name=value.");
    }
    Edits edits = new Edits(assignment.substring(0, equals));
    Place place = edits.locate(request);
    return new Edited(place.set().apply(assignment.substring(equals + 1)), place.path());
  }

  private Place locate(Outgoing request) {
    FormFields query = FormFields.ofQuery(request.url());
    Function<FormFields, Outgoing> withQuery =
        fields -> request.withUrl(request.url().replaceFirst("\\?.*", "") + "?" + fields.text());
    Function<FormFields, Outgoing> withForm = fields -> request.withBody(fields.text());
    Optional<JsonNode> json = request.body().json().filter(JsonNode::isContainerNode);
    boolean form =
        json.isEmpty() && request.headers().get("content-type").contains("x-www-form-urlencoded");
    inForm("query", query, withQuery);
    json.ifPresent(root -> inJson("body", root, root, JsonPointer.empty(), request::withBody));
    if (form) {
      inForm("body", FormFields.parse(request.body().text()), withForm);
    }
    if (!places.isEmpty()) {
      return only();
    }
    String bare = name.replaceFirst("^(query|body)\\.", "");
    if (name.startsWith("query.")
        || (request.body().bytes().length == 0 && !name.startsWith("body."))) {
      return new Place("query." + bare, value -> withQuery.apply(query.with(bare, value)));
    }
    if (form) {
      return new Place(
          "body." + bare,
          value -> withForm.apply(FormFields.parse(request.body().text()).with(bare, value)));
    }
    JsonNode root =
        json.orElseThrow(
            () ->
                Failure.usage(
                    "--set can change a query, a form or JSON, and this request's body is none of them."));
    JsonPointer added = JsonPointer.empty();
    for (String key : Splitter.on('.').split(bare)) {
      added = added.appendProperty(key);
    }
    if (!root.at(added.head()).isObject()) {
      throw Failure.usage("The request's body has no object to add " + Json.write(bare) + " to.");
    }
    return jsonPlace("body." + bare, root, added, request::withBody);
  }

  /** The shallowest, so that {@code page} is the request's own and not that of something in it. */
  private Place only() {
    int depth = places.stream().mapToInt(Edits::depth).min().orElseThrow();
    List<Place> best = places.stream().filter(place -> depth(place) == depth).toList();
    if (best.size() > 1) {
      throw Failure.usage(Json.write(name) + " is in more than one place. Name one in full.")
          .with("candidates", best.stream().map(Place::path).limit(10).toList());
    }
    return best.get(0);
  }

  private void inForm(String path, FormFields form, Function<FormFields, Outgoing> rebuild) {
    form.entries().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                Map.Entry::getValue,
                (first, later) -> first,
                LinkedHashMap::new))
        .forEach(
            (key, old) -> {
              Function<String, Outgoing> set = value -> rebuild.apply(form.with(key, value));
              if (isNamed(path + "." + key)) {
                places.add(new Place(path + "." + key, set));
              }
              Body.of(old)
                  .json()
                  .ifPresent(
                      root -> inJson(path + "." + key, root, root, JsonPointer.empty(), set));
            });
  }

  private void inJson(
      String path,
      JsonNode root,
      JsonNode node,
      JsonPointer at,
      Function<String, Outgoing> rebuild) {
    if (!at.matches() && isNamed(path)) {
      places.add(jsonPlace(path, root, at, rebuild));
    }
    node.properties()
        .forEach(
            field ->
                inJson(
                    path + "." + field.getKey(),
                    root,
                    field.getValue(),
                    at.appendProperty(field.getKey()),
                    rebuild));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      inJson(path + "[" + i + "]", root, node.get(i), at.appendIndex(i), rebuild);
    }
  }

  private boolean isNamed(String path) {
    return path.equals(name) || path.endsWith("." + name);
  }

  /** A string stays a string, so that an id such as 007 keeps its type. */
  private static Place jsonPlace(
      String path, JsonNode root, JsonPointer at, Function<String, Outgoing> rebuild) {
    return new Place(
        path,
        text -> {
          JsonNode value =
              Body.of(text)
                  .json()
                  .filter(parsed -> !root.at(at).isTextual())
                  .orElseGet(() -> TextNode.valueOf(text));
          if (root.at(at.head()) instanceof ArrayNode array) {
            array.set(at.last().getMatchingIndex(), value);
          } else {
            ((ObjectNode) root.at(at.head())).set(at.last().getMatchingProperty(), value);
          }
          return rebuild.apply(root.toString());
        });
  }

  private static int depth(Place place) {
    return Splitter.on('.').splitToList(place.path()).size();
  }
}
