package opencli.host.page;

import java.util.List;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * An element as a reply names it.
 *
 * @param within the text of its row or card, which tells lookalikes apart
 */
public record Described(
    Ref ref, String role, String name, boolean visible, @Nullable String within) {
  /** As {@code state} would show it. */
  public String line() {
    return "["
        + ref.number()
        + "] "
        + role
        + " "
        + Json.write(name)
        + (within == null ? "" : " in " + Json.write(within))
        + (visible ? "" : " hidden");
  }

  /** Lists elements in an error, so that the caller can pick one by its ref. */
  public static void addTo(Failure failure, List<Described> candidates) {
    if (!candidates.isEmpty()) {
      failure.with("candidates", candidates.stream().map(Described::line).toList());
    }
    if (failure.is(PageError.SEMANTIC_AMBIGUOUS)) {
      failure.with(
          "entries",
          candidates.stream()
              .map(
                  each ->
                      Fields.of("ref", each.ref())
                          .and("role", each.role())
                          .and("text", each.name())
                          .and("visible", each.visible()))
              .toList());
    }
  }
}
