package opencli.host.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import opencli.host.failure.Failure;

/**
 * A command's arguments by parameter name, still as words. They are converted only when read, so a
 * workflow can put its parameters into them after parsing.
 */
public record Args(Map<String, List<String>> words) {
  public static final Args NONE = new Args(Map.of());

  public Args with(String name, String... values) {
    return with(name, List.of(values));
  }

  public Args with(String name, List<String> values) {
    Map<String, List<String>> more = new LinkedHashMap<>(words);
    more.put(name, List.copyOf(values));
    return new Args(more);
  }

  public Args map(UnaryOperator<String> change) {
    Map<String, List<String>> changed = new LinkedHashMap<>();
    words.forEach((name, values) -> changed.put(name, values.stream().map(change).toList()));
    return new Args(changed);
  }

  public boolean has(Param<?> param) {
    List<String> given = words.getOrDefault(param.name(), List.of());
    return !given.isEmpty() && !(param.isFlag() && given.contains("false"));
  }

  public <T> List<T> all(Param<T> param) {
    return words.getOrDefault(param.name(), List.of()).stream().map(param::parse).toList();
  }

  public <T> Optional<T> find(Param<T> param) {
    return all(param).stream().findFirst().or(() -> Optional.ofNullable(param.fallback()));
  }

  /** The value of a parameter that is required or has a default. */
  public <T> T get(Param<T> param) {
    return find(param).orElseThrow(() -> Failure.usage("Missing " + param.label() + "."));
  }
}
