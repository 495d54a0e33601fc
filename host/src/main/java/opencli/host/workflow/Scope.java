package opencli.host.workflow;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The {@code name=value} words of the action calls that a step is inside, innermost first. A value
 * may itself use the names of the scope around it.
 */
record Scope(Map<String, String> arguments, @Nullable Scope outer) {
  static final Scope TOP = new Scope(Map.of(), null);

  private static final int MAX_VALUE = 8 << 20;

  boolean defines(String name) {
    return arguments.containsKey(name) || (outer != null && outer.defines(name));
  }

  int depth() {
    return outer == null ? 0 : 1 + outer.depth();
  }

  /** The value of every name here, given the workflow's parameters and results. */
  Map<String, String> values(Map<String, String> top) {
    if (outer == null) {
      return top;
    }
    Map<String, String> around = outer.values(top);
    Map<String, String> values = new HashMap<>(around);
    arguments.forEach(
        (name, word) -> {
          if (Template.names(word).stream()
                  .mapToLong(used -> around.getOrDefault(used, "").length())
                  .sum()
              > MAX_VALUE) {
            throw new Failure(CommonError.TOO_LARGE, "An action's argument may be at most 8 MiB.");
          }
          values.put(
              name,
              Template.fill(
                  word, used -> Optional.ofNullable(around.get(used)), UnaryOperator.identity()));
        });
    return values;
  }
}
