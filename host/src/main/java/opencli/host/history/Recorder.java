package opencli.host.history;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Gate;
import opencli.host.command.Invocation;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Lease;
import opencli.host.lease.Sessions;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Notes how each command ended, refused ones too. */
final class Recorder implements Gate {
  private static final Pattern HOST = Pattern.compile("(?:blob:)?https?://(?:[^/?#]*@)?([^/?#]+)");

  private final Sessions sessions;
  private final Journal journal;

  Recorder(Sessions sessions, Journal journal) {
    this.sessions = sessions;
    this.journal = journal;
  }

  /** What is known at once. Turning it into an entry is left to the journal's thread. */
  private record Run(
      Invocation invocation,
      boolean nested,
      Instant began,
      Instant ended,
      String before,
      String after) {
    Entry succeeded(Map<String, Object> reply, int exitStatus) {
      Object role = reply.get("role");
      Object name = reply.get("name");
      String target =
          role == null
              ? null
              : Arguments.harmless(role.toString())
                  + (name == null ? "" : " " + Json.write(Arguments.harmless(name.toString())));
      return entry(target, exitStatus == 0 ? Entry.OK : "failed", null, null);
    }

    Entry failed(Failure failure) {
      return entry(
          null,
          failure.code().code(),
          failure.detail("rule").map(Object::toString).orElse(null),
          failure.detail("effect").map(Object::toString).filter("unknown"::equals).orElse(null));
    }

    private Entry entry(
        @Nullable String target, String outcome, @Nullable String rule, @Nullable String effect) {
      String from = host(before);
      String to = host(after);
      return new Entry(
          began.truncatedTo(ChronoUnit.SECONDS).toString(),
          invocation.session(),
          invocation.command().name(),
          Arguments.of(invocation),
          target,
          from == null ? to : from,
          from == null || from.equals(to) ? null : to,
          outcome,
          rule,
          effect,
          Duration.between(began, ended).toMillis(),
          nested ? true : null);
    }
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    Instant began = Instant.now();
    String before = url(call);
    Supplier<Run> ended =
        () -> new Run(call.invocation(), call.isNested(), began, Instant.now(), before, url(call));
    Reply reply;
    try {
      reply = command.get();
    } catch (RuntimeException e) {
      Failure failure = Failure.from(e);
      Run run = ended.get();
      journal.add(() -> run.failed(failure));
      throw failure;
    }
    Run run = ended.get();
    Map<String, Object> fields =
        reply.value() instanceof Fields known ? new HashMap<>(known.asMap()) : Map.of();
    journal.add(() -> run.succeeded(fields, reply.exitStatus()));
    return reply;
  }

  /** What the tab was last seen to show; empty if the command has none. */
  private String url(Call call) {
    String session = call.invocation().session();
    if (session == null) {
      return "";
    }
    Optional<Tab> tab = sessions.find(session).map(Lease::current).flatMap(sessions::held);
    if (call.has(Command.TAB) && call.invocation().command().access() != Access.MANAGE) {
      try {
        tab = Optional.of(call.tab());
      } catch (Failure noSuchTab) {
        // The command itself reports it.
        return "";
      }
    }
    return tab.map(found -> found.frames().main().url()).orElse("");
  }

  private static @Nullable String host(String url) {
    Matcher match = HOST.matcher(url);
    return match.lookingAt() ? match.group(1) : null;
  }
}
