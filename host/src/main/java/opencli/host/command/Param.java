package opencli.host.command;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a command, and the typed key by which its handler reads the value.
 *
 * @param omittedWith for a positional: the options that stand in for it
 * @param secret whether the value must stay out of history and logs
 */
public record Param<T>(
    String name,
    String description,
    Type<T> type,
    boolean positional,
    boolean required,
    boolean repeats,
    boolean secret,
    @Nullable T fallback,
    List<Param<?>> omittedWith) {

  /**
   * How a word becomes a value.
   *
   * @param json the JSON Schema type
   * @param expected completes "must be ..." when the word does not fit
   */
  public record Type<T>(
      String json, String expected, List<String> choices, Function<String, Optional<T>> parser) {
    public static final Type<String> TEXT = new Type<>("string", "text", List.of(), Optional::of);
    public static final Type<Boolean> FLAG =
        new Type<>(
            "boolean",
            "true or false",
            List.of(),
            word ->
                Optional.of(word).filter(Set.of("true", "false")::contains).map(Boolean::valueOf));
    public static final Type<Integer> COUNT =
        new Type<>(
            "integer",
            "a whole number from 0 up",
            List.of(),
            word -> Optional.of(word).filter(w -> w.matches("\\d{1,9}")).map(Integer::valueOf));
    public static final Type<Double> NUMBER =
        new Type<>(
            "number",
            "a number",
            List.of(),
            word ->
                Optional.of(word)
                    .filter(w -> w.matches("-?(\\d{1,15}(\\.\\d*)?|\\.\\d+)"))
                    .map(Double::valueOf));

    /** For a word that is not a parameter of this type, or whose misuse has an error of its own. */
    public T parse(String word, Supplier<Failure> otherwise) {
      return parser.apply(word).orElseThrow(otherwise);
    }

    public static Type<String> oneOf(String... words) {
      List<String> choices = List.of(words);
      return new Type<>(
          "string",
          "one of " + String.join(", ", choices),
          choices,
          word -> choices.stream().filter(word::equalsIgnoreCase).findFirst());
    }
  }

  /** A required positional. */
  public static <T> Param<T> positional(String name, Type<T> type, String description) {
    return new Param<>(name, description, type, true, true, false, false, null, List.of());
  }

  public static Param<String> positional(String name, String description) {
    return positional(name, Type.TEXT, description);
  }

  /** An optional {@code --name value}. */
  public static <T> Param<T> option(String name, Type<T> type, String description) {
    return new Param<>(name, description, type, false, false, false, false, null, List.of());
  }

  public static Param<String> option(String name, String description) {
    return option(name, Type.TEXT, description);
  }

  public static Param<Boolean> flag(String name, String description) {
    return option(name, Type.FLAG, description).orElse(false);
  }

  public Param<T> orElse(T value) {
    return new Param<>(
        name, description, type, positional, false, repeats, secret, value, omittedWith);
  }

  public Param<T> optional() {
    return new Param<>(
        name, description, type, positional, false, repeats, secret, fallback, omittedWith);
  }

  public Param<T> mandatory() {
    return new Param<>(
        name, description, type, positional, true, repeats, secret, fallback, omittedWith);
  }

  /** An option that can be given many times, or a last positional that takes the rest. */
  public Param<T> repeated() {
    return new Param<>(
        name, description, type, positional, required, true, secret, fallback, omittedWith);
  }

  public Param<T> asSecret() {
    return new Param<>(
        name, description, type, positional, required, repeats, true, fallback, omittedWith);
  }

  public Param<T> unless(List<Param<?>> options) {
    return new Param<>(
        name, description, type, positional, required, repeats, secret, fallback, options);
  }

  public boolean isFlag() {
    return type.equals(Type.FLAG);
  }

  /** As the user writes it: {@code --name} or {@code <name>}. */
  public String label() {
    return positional ? "<" + name + ">" : "--" + name;
  }

  T parse(String word) {
    return type.parse(
        word,
        () ->
            Failure.usage(
                label()
                    + " must be "
                    + type.expected()
                    + (secret ? "." : ", not " + Json.write(word) + ".")));
  }
}
