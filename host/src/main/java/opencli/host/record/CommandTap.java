package opencli.host.record;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.lease.Lease;
import opencli.host.lease.Sessions;
import opencli.host.page.PageFunction;
import opencli.host.tab.Tab;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** Adds the agent's commands to its tab's recording, with lasting names in place of refs. */
final class CommandTap implements Gate {
  private static final PageFunction<Control> SUBJECT =
      new PageFunction<>("recordedSubject", Control.class);
  private static final Pattern REPLAYABLE =
      Pattern.compile(
          "click|dblclick|hover|focus|blur|check|uncheck|select|fill|type|upload|drag|scroll|keys"
              + "|open|back|forward|reload|wait .*|assert .*|get (text|value|title|url)");
  private static final Set<String> OF_THE_MOMENT =
      Set.of("tab", "window", "json", "state", "reveal", "stdin", "files");
  private static final TargetParams SOURCE = new TargetParams("source", "from-");
  private static final TargetParams DESTINATION = new TargetParams("target", "to-");

  private final Sessions sessions;

  /** The commands that are being recorded, from their turn on the tab to their end. */
  private final Map<Call, Recording> open = new ConcurrentHashMap<>();

  CommandTap(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    boolean worked = false;
    try {
      Reply reply = command.get();
      worked = true;
      return reply;
    } finally {
      Recording recording = open.remove(call);
      if (recording != null) {
        recording.commandEnded(worked);
      }
    }
  }

  @Override
  public void admit(Call call) {
    Command command = call.invocation().command();
    Optional<Recording> found = recordingOf(call);
    if (found.isEmpty()) {
      return;
    }
    Recording recording = found.get();
    if (REPLAYABLE.matcher(command.name()).matches()) {
      Optional<Move> move = move(call, recording.tape);
      if (move.isPresent() && recording.commandBegan(move.get())) {
        open.put(call, recording);
      }
    } else if (command.access().writes() && !command.name().matches("(dialog|mouse) .*")) {
      // Its arguments may hold secrets, and cannot be told apart from the rest.
      recording.tape.gap("`" + command.name() + "` was not recorded.");
    }
  }

  private Optional<Recording> recordingOf(Call call) {
    String session = call.invocation().session();
    if (session == null) {
      return Optional.empty();
    }
    Optional<Tab> tab =
        call.invocation().command().scope() == Command.Scope.PAGE
            ? Optional.of(call.tab())
            : sessions.find(session).map(Lease::current).flatMap(sessions::held);
    return tab.flatMap(Recorder::of).filter(Recording::isLive);
  }

  private static Optional<Move> move(Call call, Tape tape) {
    String name = call.invocation().command().name();
    Map<String, List<String>> words = new LinkedHashMap<>(call.invocation().args().words());
    words.keySet().removeAll(OF_THE_MOMENT);
    Args args = new Args(words);
    if (name.equals("keys")
        && words.getOrDefault("key", List.of()).stream()
            .anyMatch(key -> key.matches("(?i)(shift\\+)?."))) {
      tape.gap(
          "Single characters sent with `keys` were not recorded, since they may spell a password.");
      return Optional.of(new Move("", Args.NONE, null));
    }
    if (name.equals("drag")) {
      args = control(call, SOURCE.get(call)).into(args, "source", "from-");
      return Optional.of(
          new Move(name, control(call, DESTINATION.get(call)).into(args, "target", "to-"), null));
    }
    boolean isCheck = name.matches("(wait|assert) .*");
    boolean hasValue = name.matches("fill|type|select|upload|assert value");
    Optional<Target> target =
        name.equals("wait selector")
            ? Optional.of(Target.of(words.getOrDefault("selector", List.of("")).get(0)))
            : aimed(call);
    if (target.isEmpty() || (target.get().refNumber().isEmpty() && !hasValue)) {
      // A selector or locator that the agent wrote is its own best guess at what lasts.
      return Optional.of(new Move(name, args, null));
    }
    if (name.equals("wait selector") || name.equals("assert hidden")) {
      tape.gap("`" + name + "` with a ref was not recorded.");
      return Optional.empty();
    }
    Control control = control(call, isCheck ? target.get().forReading() : target.get());
    if (control.secret()) {
      args = args.with("value", List.of());
    }
    args = target.get().refNumber().isPresent() ? control.into(args, "target", "") : args;
    return control.secret() && isCheck
        ? Optional.empty()
        : Optional.of(new Move(name, args, control));
  }

  private static Optional<Target> aimed(Call call) {
    Command command = call.invocation().command();
    boolean takesTarget =
        command.params().stream().anyMatch(param -> param.name().equals("target"));
    // `assert text Sent` has its text where a target would be.
    boolean textAlone =
        command.name().equals("assert text")
            && !call.invocation().args().words().containsKey("expected");
    boolean direction =
        command.name().equals("scroll")
            && call.invocation().args().words().getOrDefault("target", List.of()).isEmpty();
    return takesTarget && !textAlone && !direction ? TargetParams.ONE.find(call) : Optional.empty();
  }

  private static Control control(Call call, Target target) {
    return Targets.call(call.progress(), call.tab(), target, SUBJECT, Map.of()).value();
  }
}
