package opencli.host.workflow;

import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.handover.SignInCheck;

/** Gets a run past a sign-in by asking the owner. */
final class SignIn {
  private SignIn() {}

  static boolean isShown(Call call) {
    return SignInCheck.of(call.progress().phase(Command.DEFAULT_TIMEOUT), call.takeTurn())
        .isPresent();
  }

  static void handOver(Call call, Plan plan) {
    String message =
        "Please sign in to "
            + plan.site().name()
            + ". The workflow "
            + plan.workflow().id()
            + " will then go on.";
    call.caller().status("Waiting for the owner to sign in.");
    call.run(
        "handover",
        call.parseStep(call.sessionName(), List.of("handover", message, "--until-signed-in"))
            .args());
  }
}
