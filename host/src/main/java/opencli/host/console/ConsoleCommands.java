package opencli.host.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.host.logs.Again;
import opencli.host.logs.Capture;
import opencli.host.logs.TimeWindow;
import opencli.host.network.TabSecrets;
import opencli.host.redaction.Redactor;

/** {@code console} and {@code console clear}. They never wait for the tab's turn. */
public final class ConsoleCommands {
  private static final Param<String> LEVEL =
      Param.option(
              "level",
              Param.Type.oneOf("all", "error", "warning", "warn", "log", "info", "debug"),
              "Only this level; error includes warnings.")
          .orElse("all");
  private static final Param<Integer> LIMIT =
      Param.option(
              "limit",
              Param.Type.COUNT,
              "How many of the newest messages; 0 for all, and at full length.")
          .orElse(100);

  private static final int SHOWN_TEXT = 2000;

  private ConsoleCommands() {}

  public static List<Command> all() {
    return List.of(
        Command.named("console", Scope.SESSION, Access.READ)
            .summary("Show what the page has logged, and its uncaught errors.")
            .example("console --level error --since 5m")
            .params(LEVEL, TimeWindow.SINCE, TimeWindow.UNTIL, LIMIT, Capture.FOLLOW)
            .runs(ConsoleCommands::console),
        Command.named("console clear", Scope.SESSION, Access.READ)
            .summary("Empty the tab's console log.")
            .runs(call -> Reply.json(Fields.of("cleared", ConsoleLog.of(call.tab()).clear()))));
  }

  private static Reply console(Call call) {
    TimeWindow window = TimeWindow.of(call);
    String level = call.get(LEVEL);
    Predicate<ConsoleLog.Message> wanted =
        message -> window.contains(message.at()) && hasLevel(message, level);
    Capture.of(call.tab()).resume(call.progress());
    return call.has(Capture.FOLLOW) ? follow(call, wanted) : list(call, wanted);
  }

  private static Reply list(Call call, Predicate<ConsoleLog.Message> wanted) {
    ConsoleLog log = ConsoleLog.of(call.tab());
    List<ConsoleLog.Message> matching =
        log.messages().stream()
            .filter(wanted)
            .sorted(Comparator.comparingLong(ConsoleLog.Message::at))
            .toList();
    int omitted = call.get(LIMIT) == 0 ? 0 : Math.max(0, matching.size() - call.get(LIMIT));
    List<Fields> shown = show(call, matching.subList(omitted, matching.size()));
    boolean more =
        omitted > 0 || shown.stream().anyMatch(message -> message.asMap().containsKey("truncated"));
    return Reply.json(
        Fields.of("session", call.sessionName())
            .and("captured_at", TimeWindow.iso(System.currentTimeMillis()))
            .and("count", shown.size())
            .andAll(log.coverage())
            .and("omitted", omitted > 0 ? omitted : null)
            .and("more", more ? Again.with(call, LIMIT, "0") : null)
            .and("messages", shown));
  }

  private static Reply follow(Call call, Predicate<ConsoleLog.Message> wanted) {
    ConsoleLog log = ConsoleLog.of(call.tab());
    AtomicLong seen = new AtomicLong(call.has(TimeWindow.SINCE) ? 0 : log.received());
    return Capture.of(call.tab())
        .follow(
            call,
            () -> {
              long upTo = log.received();
              long after = seen.getAndSet(upTo);
              return show(
                  call,
                  log.messages().stream()
                      .filter(message -> message.number() > after && message.number() <= upTo)
                      .filter(wanted)
                      .toList());
            });
  }

  private static List<Fields> show(Call call, List<ConsoleLog.Message> messages) {
    Redactor redactor = TabSecrets.redactor(call);
    List<Fields> shown = new ArrayList<>();
    for (ConsoleLog.Message message : messages) {
      String text = redactor.text(message.text());
      boolean cut = call.get(LIMIT) > 0 && text.length() > SHOWN_TEXT;
      shown.add(
          Fields.of("type", message.type())
              .and("text", cut ? text.substring(0, SHOWN_TEXT) : text)
              .flag("truncated", cut)
              .and("timestamp", TimeWindow.iso(message.at()))
              .and("source", message.source().equals("console") ? null : message.source())
              .and(
                  "stack",
                  message.stack().isEmpty()
                      ? null
                      : message.stack().stream().map(redactor::url).toList()));
    }
    return shown;
  }

  private static boolean hasLevel(ConsoleLog.Message message, String level) {
    return level.equals("all")
        || level.equals(message.type())
        || (message.type().equals("warning") && (level.equals("error") || level.equals("warn")));
  }
}
