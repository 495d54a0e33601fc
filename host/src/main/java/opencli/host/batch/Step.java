package opencli.host.batch;

import java.util.List;
import java.util.stream.Collectors;
import opencli.host.failure.Hint;
import org.jspecify.annotations.Nullable;

/**
 * One line of a script.
 *
 * @param name what the line calls its result, as in {@code total = get text '#sum'}
 * @param alternatives the words of each command between {@code ||}
 */
public record Step(int line, @Nullable String name, List<List<String>> alternatives) {
  /** The line as it could be written again. */
  public String spelled() {
    return (name == null ? "" : name + " = ")
        + alternatives.stream().map(Step::spell).collect(Collectors.joining(" || "));
  }

  private static String spell(List<String> words) {
    return words.stream()
        .map(
            word ->
                Placeholders.ANY.matcher(word).matches()
                    ? word
                    : word.equals("=") ? "'='" : Hint.quote(word))
        .collect(Collectors.joining(" "));
  }
}
