package opencli.cli.mcp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import opencli.host.failure.Failure;
import org.jspecify.annotations.Nullable;

/** A tool's arguments, as the command line that they stand for. */
record ToolInput(List<String> words, String stdin) {
  private static final Set<String> KEYS = Set.of("session", "command", "args", "stdin");

  static ToolInput read(Tool tool, @Nullable Map<String, Object> arguments) {
    Map<String, Object> given = new HashMap<>(Objects.requireNonNullElse(arguments, Map.of()));
    given.values().removeIf(Objects::isNull);
    if (!KEYS.containsAll(given.keySet())) {
      throw Failure.usage(
          "The tool takes only session, command, args and stdin. Options go in args.");
    }
    List<String> words = new ArrayList<>(tool == Tool.HELP ? List.of("help") : List.of());
    if (tool.inSession()) {
      words.addAll(List.of("browser", word("session", given.get("session"))));
    }
    String command =
        word("command", given.getOrDefault("command", tool == Tool.HELP ? "browser" : null));
    if (!command.matches("[\\w. -]+")) {
      throw Failure.usage("command is only the command's name. Its arguments go in args.");
    }
    words.addAll(List.of(command.strip().split(" +")));
    if (!(given.getOrDefault("args", List.of()) instanceof List<?> args)) {
      throw Failure.usage("args must be a list of strings.");
    }
    args.forEach(arg -> words.add(word("Each of args", arg)));
    return new ToolInput(words, word("stdin", given.getOrDefault("stdin", "")));
  }

  /** A model often sends a ref as a number. A fraction could have lost a zero on the way. */
  private static String word(String name, @Nullable Object value) {
    if (value instanceof String || value instanceof Integer || value instanceof Long) {
      return value.toString();
    }
    throw Failure.usage(name + " must be a string.");
  }
}
