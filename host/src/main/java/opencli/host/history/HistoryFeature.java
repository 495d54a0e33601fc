package opencli.host.history;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.json.Fields;
import opencli.host.policy.PopupRequests;
import opencli.host.port.ExtensionCall;
import opencli.host.progress.Progress;
import org.jspecify.annotations.Nullable;

/** {@code history}, the popup's recent actions, and the audit log behind both. */
public final class HistoryFeature implements Feature {
  private static final String NAME = "history";
  private static final Param<Integer> LIMIT =
      Param.option("limit", Param.Type.COUNT, "How many of the latest commands to show.")
          .orElse(30);
  private static final Param<Boolean> CLEAR =
      Param.flag("clear", "Start the session's history afresh. The audit log keeps everything.");
  private static final ExtensionCall<Profile> PROFILE =
      new ExtensionCall<>("owner.profile", Profile.class);
  private static final long MAX_FILE_BYTES = 2 << 20;
  private static final int IN_POPUP = 4;

  /** The warm-up has no profile, and keeps no log. */
  private record Profile(@Nullable String profileId) {}

  private record Wanted(List<String> sessions) {}

  private final Services services;
  private final Journal journal = new Journal();

  public HistoryFeature(Services services) {
    this.services = services;
    PopupRequests.serve(services.port(), "owner.recent", Wanted.class, this::recent);
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named(NAME, Scope.SESSION, Access.MANAGE)
            .summary(
                "List the session's commands with their target, site and outcome. Typed text is left out.")
            .example("history --limit 10")
            .params(LIMIT, CLEAR)
            .runs(this::history));
  }

  @Override
  public List<Gate> gates() {
    return List.of(new Recorder(services.sessions(), journal));
  }

  @Override
  public void connected(Progress progress) {
    String profile = services.port().call(progress, PROFILE, Map.of()).profileId();
    if (profile == null) {
      return;
    }
    journal.open(
        new AuditLog(services.home().resolve("audit/" + profile + ".jsonl"), MAX_FILE_BYTES));
    Runtime.getRuntime().addShutdownHook(new Thread(journal::flush, "history-flush"));
  }

  /** The entry that {@code --clear} itself leaves marks where the history starts. */
  private Reply history(Call call) {
    List<Entry> all =
        newestFirst(journal.entries(), call.sessionName())
            .takeWhile(entry -> !isClearing(entry))
            .filter(entry -> !entry.command().equals(NAME))
            .toList();
    if (call.get(CLEAR)) {
      return Reply.json(Fields.of("cleared", all.size()));
    }
    List<Entry> shown = Lists.reverse(all.stream().limit(call.get(LIMIT)).toList());
    int omitted = all.size() - shown.size();
    String warning =
        journal.isBehind()
            ? "The audit log in " + services.home().resolve("audit") + " cannot be written."
            : null;
    List<String> lines = new ArrayList<>();
    if (omitted > 0) {
      lines.add(
          "("
              + omitted
              + " earlier: "
              + call.hint(NAME, "--limit", String.valueOf(all.size()))
              + ")");
    }
    shown.forEach(entry -> lines.add(entry.line()));
    if (all.isEmpty()) {
      lines.add("No commands yet.");
    }
    Optional.ofNullable(warning).ifPresent(lines::add);
    return Reply.text(
        String.join("\n", lines),
        Fields.of("entries", shown).and("omitted", omitted).and("warning", warning));
  }

  private List<Entry> recent(Wanted wanted) {
    List<Entry> entries = journal.entries();
    return wanted.sessions().stream()
        .flatMap(session -> newestFirst(entries, session).limit(IN_POPUP))
        .toList();
  }

  private static Stream<Entry> newestFirst(List<Entry> entries, String session) {
    return Lists.reverse(entries).stream().filter(entry -> session.equals(entry.session()));
  }

  private static boolean isClearing(Entry entry) {
    return entry.command().equals(NAME)
        && entry.outcome().equals(Entry.OK)
        && Objects.toString(entry.args()).contains(CLEAR.label());
  }
}
