package opencli.host.dispatch;

import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Caller;
import opencli.host.command.CallerFiles;
import opencli.host.command.Gate;
import opencli.host.json.Json;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Progress;

/** The caller as a handler sees it: what is streamed passes the gates, as a reply does. */
record GatedCaller(Caller caller, Call call, List<Gate> gates) implements Caller {
  @Override
  public void emit(Object line) {
    caller.emit(gated(line));
  }

  @Override
  public void status(String message) {
    caller.status(Json.tree(gated(message)).asText());
  }

  @Override
  public void warn(String message) {
    caller.warn(Json.tree(gated(message)).asText());
  }

  @Override
  public Optional<String> variable(String name) {
    return caller.variable(name);
  }

  @Override
  public byte[] stdin(Progress progress) {
    return caller.stdin(progress);
  }

  @Override
  public CallerFiles files() {
    return caller.files();
  }

  @Override
  public Cancellation cancellation() {
    return caller.cancellation();
  }

  private Object gated(Object line) {
    Object passed = line;
    for (int i = gates.size() - 1; i >= 0; i--) {
      passed = gates.get(i).emitted(call, passed);
    }
    return passed;
  }
}
