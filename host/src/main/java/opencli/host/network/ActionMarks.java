package opencli.host.network;

import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Gate;
import opencli.host.lease.Sessions;
import opencli.host.logs.Capture;

/** Notes when each action begins, as {@code wait xhr} counts requests from the last one. */
record ActionMarks(Sessions sessions) implements Gate {
  @Override
  public void admit(Call call) {
    Command command = call.invocation().command();
    if (command.scope().hasSession()
        && (command.access().writes() || command.access() == Access.NAVIGATE)) {
      sessions.find(call.sessionName()).stream()
          .flatMap(lease -> lease.tabs().stream())
          .flatMap(id -> sessions.held(id).stream())
          .forEach(tab -> Capture.of(tab).actionBegins());
    }
  }
}
