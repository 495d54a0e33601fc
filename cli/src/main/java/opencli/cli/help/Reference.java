package opencli.cli.help;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opencli.cli.grammar.CommandTree;
import opencli.cli.grammar.Topic;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.json.Fields;

/** The command reference, as Markdown. */
public final class Reference {
  private static final String INTRODUCTION =
      """
      # Commands

      This page is generated from the command declarations. Regenerate it with
      `installer/target/opencli/bin/opencli reference > docs/commands.md`.
      [The command line](cli.md) explains what all commands share, and `--help` prints any entry.

      Every command takes `--timeout` and `--json`. Those that follow `browser <session>` also take
      `--tab` and `--window`.
      """;

  private Reference() {}

  /** It runs in the client, so that the page describes this build and not a host that is older. */
  public static Command command() {
    return Command.named("reference", Command.Scope.CLIENT, Command.Access.READ)
        .summary("Print the reference of all commands as Markdown.")
        .runs(
            call -> {
              String page = of(call.catalog());
              return Reply.text(page, Fields.of("markdown", page));
            });
  }

  public static String of(Catalog catalog) {
    CommandTree tree = new CommandTree(catalog);
    return INTRODUCTION
        + "\n"
        + table(Usage.COMMON)
        + section("In a session", tree.within(Topic.BROWSER))
        + section("Without a session", tree.within(Topic.TOP));
  }

  private static String section(String heading, List<Command> commands) {
    return commands.stream()
        .map(Reference::entry)
        .collect(Collectors.joining("", "\n## " + heading + "\n", ""));
  }

  private static String entry(Command command) {
    List<Param<?>> params = Usage.ownParams(command);
    return "\n### `%s`\n\n%s Access: %s.\n\n```sh\n%s\n```\n%s"
        .formatted(
            Usage.signature(command),
            prose(command.summary()),
            command.access().name().toLowerCase(Locale.ROOT).replace('_', ' '),
            Usage.example(command),
            params.isEmpty() ? "" : "\n" + table(params));
  }

  private static String table(List<Param<?>> params) {
    return params.stream()
        .map(
            param ->
                "| `"
                    + cell(Usage.label(param))
                    + "` | "
                    + cell(prose(Usage.description(param)))
                    + " |\n")
        .collect(Collectors.joining("", "| Argument | Meaning |\n|---|---|\n", ""));
  }

  private static String cell(String text) {
    return text.replace("|", "\\|");
  }

  /** Escapes what Markdown would take for a tag or for emphasis, outside of code spans. */
  private static String prose(String text) {
    return Pattern.compile("`[^`]*`|[<*]")
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group().length() == 1 ? "\\" + found.group() : found.group()));
  }
}
