package opencli.host.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * A command's result.
 *
 * @param value what is printed as JSON: a record, {@link Fields}, a list or a tree
 * @param text what is printed instead unless {@code --json} is given
 * @param exitStatus not 0 only for a report that is itself bad news, as from {@code doctor}
 */
public record Reply(Object value, @Nullable String text, int exitStatus) {
  public static Reply json(Object value) {
    return new Reply(value, null, 0);
  }

  public static Reply text(String text, Object value) {
    return new Reply(value, text, 0);
  }

  public Reply failed() {
    return new Reply(value, text, 1);
  }

  /** Adds keys to a reply whose value is an object. */
  public Reply and(Fields more) {
    ObjectNode merged = Json.tree(value).deepCopy();
    return new Reply(merged.setAll((ObjectNode) Json.tree(more)), text, exitStatus);
  }
}
