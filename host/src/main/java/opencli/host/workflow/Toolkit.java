package opencli.host.workflow;

import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.failure.Failure;
import opencli.host.lease.LeaseError;
import opencli.host.lease.Sessions;
import opencli.host.sitemap.Library;
import opencli.host.sitemap.Overlay;
import opencli.host.sitemap.Surveyor;

/** What the workflow commands share. */
record Toolkit(
    Library library,
    Overlay overlay,
    Surveyor surveyor,
    Checkpoints checkpoints,
    Sessions sessions) {

  /** Takes the tab's turn and looks at it. Empty for a session that has no tab yet. */
  Optional<Surveyor.View> look(Call call) {
    try {
      return Optional.of(
          surveyor.view(call.progress().phase(Command.DEFAULT_TIMEOUT), call.takeTurn()));
    } catch (Failure failure) {
      if (failure.is(LeaseError.NO_SESSION)) {
        return Optional.empty();
      }
      throw failure;
    }
  }
}
