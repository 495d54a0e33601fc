package opencli.host.action;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.lease.Sessions;
import opencli.host.tab.TabError;

/** Declares commands that act on the page, so that each reports what followed in the same way. */
record Actions(Sessions sessions) {
  private static final Set<String> ONE_STEP = Set.of("select", "check", "uncheck");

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
                return orAsked(name, after, () -> action.apply(call, after));
              } finally {
                if (!params.contains(TextCommands.TEXT)) {
                  LastField.of(call.tab()).set(null);
                }
              }
            });
  }

  /** These read their result back, which the page's question holds up. */
  private static Reply orAsked(String name, Aftermath after, Supplier<Reply> action) {
    try {
      return action.get();
    } catch (Failure failure) {
      if (!failure.is(TabError.JAVASCRIPT_DIALOG_OPEN)
          || !ONE_STEP.contains(name)
          || after.dialogs().asMap().isEmpty()) {
        throw failure;
      }
      return after.json(
          Fields.of("pending", "The page asks first. Answer the dialog, then look at the result."));
    }
  }
}
