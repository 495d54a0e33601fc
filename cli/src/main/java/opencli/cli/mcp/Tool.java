package opencli.cli.mcp;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opencli.cli.help.Usage;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.server.ServerError;

/** The tools. They divide the commands by what a client should ask its user about. */
enum Tool {
  BROWSER_READ(
      true,
      true,
      "Read a browser tab without changing it. `state` lists the page with [N] refs, and"
          + " `screenshot` with no path returns an image. Example: {\"session\":\"work\","
          + "\"command\":\"get text\",\"args\":[\"12\"]}."),
  BROWSER_ACT(
      true,
      false,
      "Take, drive and release a browser tab. `bind` takes the user's front tab, `open` a new one."
          + " A target is a ref from `state`, a CSS selector, or --role, --name, --label, --text,"
          + " --testid. Example: {\"session\":\"work\",\"command\":\"fill\",\"args\":[\"4\",\"report\"]}."
          + " It also runs a browser_read command that saves a file."),
  OPENCLI_READ(
      false, true, "Read what belongs to no session: tabs, sessions, site knowledge, guides."),
  OPENCLI_RUN(false, false, "Run a site's workflow, or manage profiles and the host."),
  HELP(
      false,
      true,
      "A command's options and an example, or with no command a summary of each. Example:"
          + " {\"command\":\"wait\"}.");

  /** The other commands of the client start programs, change the system or give out the token. */
  private static final Set<String> CLIENT_COMMANDS =
      Set.of("doctor", "daemon restart", "daemon stop", "launch list");

  /** Commands that belong to managing, and only look. */
  private static final Pattern LISTINGS = Pattern.compile("tabs|sessions|doctor|.* (list|status)");

  private final boolean inSession;
  private final boolean readOnly;
  private final String purpose;

  Tool(boolean inSession, boolean readOnly, String purpose) {
    this.inSession = inSession;
    this.readOnly = readOnly;
    this.purpose = purpose;
  }

  /** The tool that lists a command. */
  static Optional<Tool> of(Command command) {
    if ((command.scope() == Command.Scope.CLIENT && !CLIENT_COMMANDS.contains(command.name()))
        || command.name().startsWith("completion ")) {
      return Optional.empty();
    }
    boolean reads =
        command.access() == Command.Access.READ
            || (command.access() == Command.Access.MANAGE
                && LISTINGS.matcher(command.name()).matches());
    if (command.scope().hasSession()) {
      return Optional.of(reads ? BROWSER_READ : BROWSER_ACT);
    }
    return Optional.of(reads ? OPENCLI_READ : OPENCLI_RUN);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean inSession() {
    return inSession;
  }

  boolean readOnly() {
    return readOnly;
  }

  /** Refuses a command that would do more than this tool's hints say. */
  void admit(Command command) {
    Tool listing =
        of(command)
            .orElseThrow(
                () ->
                    new Failure(
                        ServerError.CLIENT_ONLY,
                        "`" + command.name() + "` runs only from a command line."));
    if (listing.inSession != inSession || (readOnly && !listing.readOnly) || this == HELP) {
      throw Failure.usage("Run `" + command.name() + "` with the tool " + listing.label() + ".");
    }
  }

  McpSchema.Tool define(Catalog catalog) {
    String commands =
        catalog.commands().stream()
            .filter(command -> of(command).equals(Optional.of(this)))
            .map(Tool::synopsis)
            .collect(Collectors.joining("; "));
    return McpSchema.Tool.builder(label(), schema())
        .description(commands.isEmpty() ? purpose : purpose + " Commands: " + commands)
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(readOnly)
                .destructiveHint(!readOnly)
                .openWorldHint(this != HELP)
                .build())
        .build();
  }

  /** The options that stand in for a target are named once, in the purpose. */
  private static String synopsis(Command command) {
    List<Param<?>> locator =
        command.params().stream().flatMap(param -> param.omittedWith().stream()).toList();
    return Usage.ownParams(command).stream()
        .filter(param -> !param.positional() && !param.required() && !locator.contains(param))
        .map(param -> " " + param.label())
        .collect(Collectors.joining("", Usage.signature(command), ""));
  }

  private Map<String, Object> schema() {
    Fields properties =
        Fields.of("session", inSession ? text("Any name. The same name means the same tab.") : null)
            .and("command", text("The command's name, such as `get text`."));
    if (this != HELP) {
      properties.and(
          "args",
          Map.of(
              "type",
              "array",
              "items",
              Map.of("type", "string"),
              "description",
              "Its arguments and options, one word each, with no shell quoting. Put -- before"
                  + " text that starts with a dash."));
    }
    properties.and(
        "stdin", readOnly ? null : text("Standard input, such as the lines of a batch."));
    List<String> required =
        inSession ? List.of("session", "command") : this == HELP ? List.of() : List.of("command");
    return Fields.of("type", "object")
        .and("properties", properties.asMap())
        .and("required", required)
        .and("additionalProperties", false)
        .asMap();
  }

  private static Map<String, String> text(String description) {
    return Map.of("type", "string", "description", description);
  }
}
