package opencli.host.batch;

import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;

/** Declares and runs {@code batch}. */
public final class BatchCommand {
  private static final Param<String> FILE =
      Param.positional("file", "The file of commands. Standard input if left out, or -.")
          .orElse("-");
  private static final Param<Boolean> CONTINUE =
      Param.flag("continue", "Go on after a step fails. The exit status is still 1.");

  private BatchCommand() {}

  public static Command declaration() {
    return Command.named("batch", Command.Scope.SESSION, Command.Access.COMPOSITE)
        .summary(
            "Run many commands, one a line or as a JSON array. All are checked before any runs,"
                + " and the first failure stops the rest.")
        .example("batch send-mail.txt")
        .params(FILE, CONTINUE)
        .runs(BatchCommand::run);
  }

  private static Reply run(Call call) {
    boolean fromStdin = call.get(FILE).equals("-");
    byte[] content =
        fromStdin
            ? call.caller().stdin(call.progress())
            : call.caller().files().read(call.progress(), call.get(FILE));
    List<Step> steps;
    List<Alternatives> commands;
    try {
      steps = Script.read(content);
      commands = steps.stream().map(step -> checked(call, step, fromStdin)).toList();
    } catch (Failure failure) {
      throw nothingRan(failure);
    }
    if (steps.isEmpty()) {
      throw Failure.usage("The batch has no commands. Pipe them in, or name a file.");
    }
    Report report = new Report(steps.size());
    for (int i = 0; i < steps.size(); i++) {
      Outcome outcome = commands.get(i).run(call);
      report.add(steps.get(i), outcome);
      if (outcome instanceof Outcome.Failed && (!call.has(CONTINUE) || Alternatives.isOver(call))) {
        break;
      }
    }
    return report.finish();
  }

  private static Alternatives checked(Call call, Step step, boolean fromStdin) {
    try {
      Alternatives parsed = Alternatives.parse(call, call.sessionName(), step);
      parsed.check();
      if (fromStdin
          && parsed.commands().stream()
              .anyMatch(each -> each.args().words().containsKey("stdin"))) {
        throw Failure.usage("--stdin has nothing to read: the batch itself came from there.");
      }
      return parsed;
    } catch (Failure failure) {
      throw failure.with("line", step.line());
    }
  }

  private static Failure nothingRan(Failure cause) {
    String where = cause.detail("line").map(line -> "Line " + line + ": ").orElse("");
    return new Failure(cause.code(), where + cause.message() + " No step was run.")
        .with("line", cause.detail("line").orElse(null))
        .with("effect", "none");
  }
}
