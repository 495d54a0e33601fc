package opencli.host.network;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.console.ConsoleLog;
import opencli.host.json.Fields;
import opencli.host.lease.Sessions;
import opencli.host.logs.Capture;
import opencli.host.redaction.Redactor;
import opencli.host.tab.Tab;

/** Marks each action for {@code wait xhr}, and adds what went wrong in a load to its reply. */
final class LoadReport implements Gate {
  private static final Set<String> LOADS = Set.of("open", "reload", "tab new");
  private static final int MAX_SHOWN = 5;
  private static final int MAX_URL = 200;

  private final Sessions sessions;

  LoadReport(Sessions sessions) {
    this.sessions = sessions;
  }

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

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    if (!LOADS.contains(call.invocation().command().name())) {
      return command.get();
    }
    long start = System.currentTimeMillis();
    Reply reply = command.get();
    List<Exchange> failed =
        NetworkLog.of(call.tab()).since(start).stream()
            .filter(
                entry ->
                    entry.failed()
                        && !entry.isNoise()
                        && !entry.wasCancelled()
                        && !isThePage(entry, call.tab()))
            .toList();
    List<String> errors = ConsoleLog.of(call.tab()).errorsSince(start);
    if (failed.isEmpty() && errors.isEmpty()) {
      return reply;
    }
    Redactor redactor = TabSecrets.redactor(call);
    return reply.and(
        firstOf(
                "console_errors",
                errors,
                text -> Ascii.truncate(redactor.text(text), MAX_URL, "..."))
            .andAll(
                firstOf(
                    "failed_requests",
                    failed,
                    entry ->
                        Fields.of("status", entry.status())
                            .and(
                                "url",
                                Ascii.truncate(redactor.url(entry.request.url()), MAX_URL, "..."))
                            .and("error", entry.status() == 0 ? entry.error : null))));
  }

  /** The reply has the page's own status already. */
  private static boolean isThePage(Exchange entry, Tab tab) {
    return entry.request.type().equals("Document")
        && tab.frames().main().url().startsWith(entry.request.url());
  }

  private static <T> Fields firstOf(String key, List<T> all, Function<T, Object> show) {
    return Fields.of(key, all.isEmpty() ? null : all.stream().limit(MAX_SHOWN).map(show).toList())
        .and(key + "_total", all.size() > MAX_SHOWN ? all.size() : null);
  }
}
