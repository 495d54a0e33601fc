package opencli.host.workflow;

import java.util.List;
import opencli.host.command.Call;

/** Gets a run past a sign-in by asking the owner. */
final class SignIn {
  private SignIn() {}

  static boolean isShown(Call call) {
    return false;
  }

  static void handOver(Call call, Plan plan) {
    String message =
        "Please sign in to "
            + plan.site().name()
            + ". The workflow "
            + plan.workflow().id()
            + " will then go on.";
    call.caller().status("Waiting for the owner to sign in.");
    call.run(call.parseStep(call.sessionName(), List.of("handover", message, "--until-signed-in")));
  }
}
