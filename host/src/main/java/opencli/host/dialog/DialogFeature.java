package opencli.host.dialog;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.lease.Sessions;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.tab.Dialogs;

/**
 * {@code dialog accept|dismiss|list|policy}. They never queue, as a dialog blocks what is ahead.
 */
public final class DialogFeature implements Feature {
  private static final Param<String> TEXT =
      Param.option("text", "The answer to a prompt.").asSecret();
  private static final Param<String> POLICY =
      Param.positional(
              "policy",
              Param.Type.oneOf("manual", "accept", "dismiss"),
              "Leave it out to see the current one.")
          .optional();

  private final Sessions sessions;

  public DialogFeature(Services services) {
    sessions = services.sessions();
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("dialog accept", Scope.SESSION, Access.WRITE)
            .summary("Answer the open dialog with OK.")
            .example("dialog accept --text Quarterly")
            .params(TEXT, Aftermath.STATE)
            .runs(call -> answer(call, true)),
        Command.named("dialog dismiss", Scope.SESSION, Access.NAVIGATE)
            .summary("Answer the open dialog with Cancel.")
            .params(Aftermath.STATE)
            .runs(call -> answer(call, false)),
        Command.named("dialog list", Scope.SESSION, Access.READ)
            .summary("List the tab's recent dialogs, ending with the open one.")
            .runs(call -> Reply.json(call.tab().dialogs().recent())),
        Command.named("dialog policy", Scope.SESSION, Access.WRITE)
            .summary(
                "Say how to answer a confirm or prompt that this session's own commands raise.")
            .example("dialog policy dismiss")
            .params(POLICY)
            .runs(DialogFeature::policy));
  }

  private Reply answer(Call call, boolean accept) {
    Dialogs dialogs = call.tab().dialogs();
    Dialogs.Dialog open = dialogs.open().orElseThrow(ChromeError.NO_JAVASCRIPT_DIALOG::failure);
    if (call.has(TEXT) && !open.type().equals("prompt")) {
      throw Failure.usage("The dialog is of type " + open.type() + ", which takes no text.");
    }
    try (Aftermath after = new Aftermath(call, sessions)) {
      call.progress().mayHaveActed(true);
      CompletableFuture<Nothing> answered =
          dialogs.answer(accept, call.find(TEXT).orElse(open.defaultText()));
      call.progress().await(answered);
      after.settle();
      return after.json(
          Fields.of("handled", true)
              .and("action", accept ? "accept" : "dismiss")
              .and("text", call.find(TEXT).orElse(null))
              .and("message", open.message()));
    }
  }

  private static Reply policy(Call call) {
    Dialogs dialogs = call.tab().dialogs();
    call.find(POLICY)
        .ifPresent(word -> dialogs.policy(Dialogs.Policy.valueOf(word.toUpperCase(Locale.ROOT))));
    return Reply.json(Fields.of("policy", dialogs.policy().name().toLowerCase(Locale.ROOT)));
  }
}
