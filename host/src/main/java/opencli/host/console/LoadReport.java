package opencli.host.console;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.host.network.FailedRequests;
import opencli.host.network.TabSecrets;
import opencli.host.redaction.Redactor;

/** Adds what went wrong in a load to its reply. */
final class LoadReport implements Gate {
  private static final Set<String> LOADS = Set.of("open", "reload", "tab new");
  private static final int MAX_SHOWN = 5;
  private static final int MAX_URL = 200;

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    if (!LOADS.contains(call.invocation().command().name())) {
      return command.get();
    }
    long start = System.currentTimeMillis();
    Reply reply = command.get();
    List<FailedRequests.Failed> failed = FailedRequests.since(call.tab(), start);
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
                            .and("url", Ascii.truncate(redactor.url(entry.url()), MAX_URL, "..."))
                            .and("error", entry.error()))));
  }

  private static <T> Fields firstOf(String key, List<T> all, Function<T, Object> show) {
    return Fields.of(key, all.isEmpty() ? null : all.stream().limit(MAX_SHOWN).map(show).toList())
        .and(key + "_total", all.size() > MAX_SHOWN ? all.size() : null);
  }
}
