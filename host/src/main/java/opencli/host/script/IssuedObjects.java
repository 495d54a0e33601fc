package opencli.host.script;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import opencli.host.tab.TabPart;

/**
 * The object ids that {@code cdp} has returned. Ids can be guessed, and others may be our world's.
 */
final class IssuedObjects implements TabPart {
  private static final int MAX = 100_000;

  private final Set<String> ids = new LinkedHashSet<>();

  synchronized boolean has(String id) {
    return ids.contains(id);
  }

  /** What a script returned by value is the caller's own text, and issues nothing. */
  synchronized void noteIn(JsonNode result) {
    List<JsonNode> objects =
        new ArrayList<>(
            List.of(
                result.path("result"),
                result.path("object"),
                result.at("/exceptionDetails/exception")));
    if (result.path("result").isArray()) {
      result.path("result").forEach(property -> objects.add(property.path("value")));
    }
    objects.stream()
        .map(object -> object.path("objectId"))
        .filter(JsonNode::isTextual)
        .forEach(id -> ids.add(id.asText()));
    while (ids.size() > MAX) {
      ids.remove(ids.iterator().next());
    }
  }

  /** A new session counts its ids from the start again. */
  @Override
  public synchronized void detached() {
    ids.clear();
  }
}
