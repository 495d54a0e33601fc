package opencli.host.record;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.command.Args;
import opencli.host.page.Ref;
import org.jspecify.annotations.Nullable;

/**
 * An element, named so that it can be found on another day.
 *
 * @param locator the options of a semantic locator, if not {@code css}
 * @param nth its place among several that nothing tells apart
 * @param title what a person would call it
 */
record Control(
    Ref ref,
    @Nullable Map<String, String> locator,
    @Nullable String css,
    @Nullable Integer nth,
    String title,
    boolean secret) {

  /** Puts it into a command's arguments, in place of the positional or the prefixed options. */
  Args into(Args args, String positional, String prefix) {
    Map<String, List<String>> words = new LinkedHashMap<>(args.words());
    Stream.of("role", "name", "label", "text", "testid", "within", "nth")
        .forEach(option -> words.remove(prefix + option));
    words.remove(positional);
    if (locator != null) {
      locator.forEach((option, value) -> words.put(prefix + option, List.of(value)));
    } else {
      words.put(positional, List.of(requireNonNull(css)));
    }
    if (nth != null) {
      words.put(prefix + "nth", List.of(nth.toString()));
    }
    return new Args(words);
  }
}
