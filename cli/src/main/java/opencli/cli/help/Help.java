package opencli.cli.help;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import opencli.cli.grammar.CommandTree;
import opencli.cli.grammar.Topic;
import opencli.host.command.Command;
import opencli.host.command.Reply;
import opencli.host.home.Product;
import opencli.host.json.Fields;
import org.jspecify.annotations.Nullable;

/** The answer to {@code --help}, as text and as data. */
public record Help(CommandTree tree) {
  static final String PROFILE_OPTION = "The browser profile, by id or alias.";

  private static final int WIDEST_LABEL = 34;

  private static final String INTRODUCTION =
      """
      Work in the Chrome tabs that you already have open and logged in.

      Usage:
        opencli browser <session> <command> [options]
        opencli <command> [options]
        opencli <site> <workflow> [--name value ...]

      Example:
        opencli browser work bind
        opencli browser work state
        opencli browser work click 12
        opencli browser work unbind
      """;

  public Reply about(Topic topic) {
    List<Command> commands = new ArrayList<>(tree.within(topic));
    if (topic.equals(Topic.TOP)) {
      commands.addAll(tree.within(Topic.BROWSER));
    }
    return Reply.text(
        text(topic),
        Fields.of("version", Product.VERSION)
            .and("commands", commands.stream().map(Help::describe).toList()));
  }

  private String text(Topic topic) {
    Optional<Command> command = tree.at(topic);
    List<Command> below =
        tree.within(topic).stream().filter(each -> !Topic.of(each).equals(topic)).toList();
    StringBuilder text = new StringBuilder();
    text.append(command.map(Help::commandText).orElseGet(() -> groupText(topic)));
    Map<String, String> rows = new LinkedHashMap<>();
    below.forEach(each -> rows.put(Usage.signature(each), each.summary()));
    text.append(table("Commands", rows));
    if (topic.equals(Topic.TOP)) {
      text.append("\nBrowser commands (opencli browser --help):\n  ")
          .append(
              String.join(" ", tree.wordsAfter(Topic.BROWSER))
                  .replaceAll("(.{1,90})( |$)", "$1\n  ")
                  .strip())
          .append('\n');
    }
    if (command.isEmpty()) {
      text.append(table("Options", commonOptions(topic.inSession())));
      text.append("\nAdd --help to a command for its options and an example.");
    }
    return text.toString().stripTrailing();
  }

  private static String groupText(Topic topic) {
    if (topic.equals(Topic.TOP)) {
      return INTRODUCTION;
    }
    String before = (topic.inSession() ? "browser <session> " : "") + topic.name();
    return "Usage:\n  opencli " + before.strip() + " <command> [options]\n";
  }

  private static String commandText(Command command) {
    Map<String, String> rows = new LinkedHashMap<>();
    command.params().forEach(param -> rows.put(Usage.label(param), Usage.description(param)));
    return command.summary()
        + "\n\nUsage:\n  "
        + Usage.synopsis(command)
        + "\n\nExample:\n  "
        + Usage.example(command)
        + "\n"
        + table("Arguments", rows);
  }

  private static Map<String, String> commonOptions(boolean inSession) {
    Map<String, String> rows = new LinkedHashMap<>();
    rows.put("--profile NAME", PROFILE_OPTION);
    (inSession ? Usage.COMMON : List.of(Command.TIMEOUT, Command.JSON))
        .forEach(param -> rows.put(Usage.label(param), Usage.description(param)));
    if (!inSession) {
      rows.put("--version", "Print the version.");
    }
    return rows;
  }

  private static String table(String heading, Map<String, String> rows) {
    if (rows.isEmpty()) {
      return "";
    }
    int width =
        rows.keySet().stream()
            .mapToInt(String::length)
            .filter(n -> n <= WIDEST_LABEL)
            .max()
            .orElse(1);
    StringBuilder table = new StringBuilder("\n" + heading + ":\n");
    rows.forEach(
        (label, text) -> table.append(("  %-" + width + "s  %s\n").formatted(label, text)));
    return table.toString();
  }

  private static Fields describe(Command command) {
    return Fields.of("name", command.name())
        .and("session", command.scope().hasSession())
        .and("access", command.access().name().toLowerCase(Locale.ROOT))
        .and("description", command.summary())
        .and("usage", Usage.synopsis(command))
        .and("example", Usage.example(command))
        .and("positionals", describe(command, true))
        .and("options", describe(command, false));
  }

  private static List<Fields> describe(Command command, boolean positional) {
    return command.params().stream()
        .filter(param -> param.positional() == positional)
        .map(
            param ->
                Fields.of("name", param.name())
                    .and("type", param.type().json())
                    .and("description", param.description())
                    .flag("required", param.required() && param.omittedWith().isEmpty())
                    .flag("repeats", param.repeats())
                    .and(
                        "choices", param.type().choices().isEmpty() ? null : param.type().choices())
                    .and("default", param.isFlag() ? null : plain(param.fallback())))
        .toList();
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return value == null || value instanceof Number ? value : value.toString();
  }
}
