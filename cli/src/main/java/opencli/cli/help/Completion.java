package opencli.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static opencli.host.command.Command.Access.MANAGE;
import static opencli.host.command.Command.Scope.ANYWHERE;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import opencli.cli.grammar.Candidates;
import opencli.cli.grammar.CommandTree;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.host.json.Json;

/**
 * Tab completion. Each shell's script only asks {@code completion words}, so it never goes stale.
 */
public final class Completion {
  private static final Param<String> WORDS =
      Param.positional("words", "The words after `opencli`. The last is the one being typed.")
          .optional()
          .repeated();

  /** Bash puts a candidate on the line unquoted. */
  private static final Pattern SAFE_UNQUOTED = Pattern.compile("\\w[\\w.-]*");

  private Completion() {}

  public static List<Command> commands() {
    return List.of(
        script("bash"),
        script("zsh"),
        script("fish"),
        Command.named("completion words", ANYWHERE, MANAGE)
            .summary("List what could come next on a command line. The scripts call this.")
            .example("completion words -- browser work cl")
            .params(WORDS)
            .runs(Completion::words));
  }

  private static Command script(String shell) {
    return Command.named("completion " + shell, ANYWHERE, MANAGE)
        .summary("Print the completion script for " + shell + ", which says how to load it.")
        .runs(
            call -> {
              String script = source(shell);
              return Reply.text(script, Fields.of("script", script));
            });
  }

  private static String source(String shell) {
    try (InputStream in = Completion.class.getResourceAsStream("completion." + shell)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Reply words(Call call) {
    List<String> words =
        new Candidates(new CommandTree(call.catalog()))
            .after(call.all(WORDS), () -> sessions(call));
    return Reply.text(String.join("\n", words), Fields.of("words", words));
  }

  private static List<String> sessions(Call call) {
    Command sessions = call.catalog().topLevel("sessions").orElseThrow();
    Reply reply = call.run(new Invocation(sessions, null, Args.NONE));
    return Json.tree(reply.value()).findValuesAsText("session").stream()
        .filter(SAFE_UNQUOTED.asMatchPredicate())
        .toList();
  }
}
