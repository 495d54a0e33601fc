package opencli.host.action;

import java.util.List;
import java.util.function.BiFunction;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.lease.Sessions;

/** Declares commands that act on the page, so that each reports what followed in the same way. */
record Actions(Sessions sessions) {
  Command declare(
      String name,
      Command.Access access,
      String summary,
      String example,
      List<Param<?>> params,
      BiFunction<Call, Aftermath, Reply> action) {
    return Command.named(name, Scope.PAGE, access)
        .summary(summary)
        .example(example)
        .params(params)
        .params(Aftermath.STATE)
        .runs(
            call -> {
              try (Aftermath after = new Aftermath(call, sessions)) {
                return action.apply(call, after);
              } finally {
                if (!params.contains(TextCommands.TEXT)) {
                  LastField.of(call.tab()).set(null);
                }
              }
            });
  }
}
