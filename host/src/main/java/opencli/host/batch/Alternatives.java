package opencli.host.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The parsed commands of one step, tried in order.
 *
 * @param optional whether the line ends in {@code || true}
 */
public record Alternatives(List<Invocation> commands, boolean optional) {
  /** Parses without checking values, which may still hold placeholders. */
  public static Alternatives parse(Call call, String session, Step step) {
    List<List<String>> all = step.alternatives();
    boolean optional = all.size() > 1 && all.get(all.size() - 1).equals(List.of("true"));
    List<Invocation> commands =
        all.subList(0, all.size() - (optional ? 1 : 0)).stream()
            .map(words -> call.parseStep(session, withoutPrefix(session, words)))
            .toList();
    if (commands.stream().anyMatch(command -> command.command().name().equals("batch"))) {
      throw Failure.usage("`batch` cannot be a step. Put its lines here instead.");
    }
    return new Alternatives(commands, optional);
  }

  /** Lets a line be pasted as it was typed in a shell. */
  private static List<String> withoutPrefix(String session, List<String> words) {
    if (!words.get(0).equals("opencli")) {
      return words;
    }
    if (words.size() > 3 && words.subList(1, 3).equals(List.of("browser", session))) {
      return words.subList(3, words.size());
    }
    throw Failure.usage("A step runs in this session: leave out `opencli browser <session>`.");
  }

  public Alternatives map(Function<Invocation, Args> change) {
    return new Alternatives(
        commands.stream()
            .map(each -> new Invocation(each.command(), each.session(), change.apply(each)))
            .toList(),
        optional);
  }

  public void check() {
    commands.forEach(each -> each.command().check(each.args()));
  }

  /** The line that would parse to this. */
  public String spelled(@Nullable String result) {
    List<List<String>> all = new ArrayList<>(commands.stream().map(Alternatives::words).toList());
    if (optional) {
      all.add(List.of("true"));
    }
    return new Step(0, result, all).spelled();
  }

  private static List<String> words(Invocation step) {
    List<String> words = new ArrayList<>(List.of(step.command().name().split(" ", -1)));
    List<String> positionals = new ArrayList<>();
    for (Param<?> param : step.command().params()) {
      for (String value : step.args().words().getOrDefault(param.name(), List.of())) {
        if (param.positional()) {
          positionals.add(value);
        } else if (param.isFlag()) {
          words.add(value.equals("true") ? param.label() : param.label() + "=" + value);
        } else {
          words.addAll(List.of(param.label(), value));
        }
      }
    }
    if (positionals.stream().anyMatch(word -> word.startsWith("-"))) {
      words.add("--");
    }
    words.addAll(positionals);
    return words;
  }

  public boolean needsPage() {
    return commands.stream().anyMatch(each -> each.command().scope() == Command.Scope.PAGE);
  }

  public boolean writes() {
    return commands.stream().anyMatch(each -> writes(each.command()));
  }

  /** A command that runs others is taken to write. */
  public static boolean writes(Command command) {
    return command.access().writes() || command.access() == Command.Access.COMPOSITE;
  }

  /** Whether the caller has cancelled, or the deadline that they set for the whole has passed. */
  public static boolean isOver(Call call) {
    return call.caller().cancellation().isCancelled()
        || call.progress().phase(Command.DEFAULT_TIMEOUT).isExpired();
  }

  /** Goes on to the next command only after a failure that changed nothing. */
  public Outcome run(Call call) {
    for (int index = 0; ; index++) {
      Outcome outcome = attempt(call, index);
      if (!(outcome instanceof Outcome.Failed failed)
          || Outcome.mayHaveActed(failed.failure())
          || isOver(call)) {
        return outcome;
      }
      if (index == commands.size() - 1) {
        return optional && Outcome.isAboutThePage(failed.failure())
            ? new Outcome.Skipped(failed.command())
            : failed;
      }
    }
  }

  private Outcome attempt(Call call, int index) {
    Invocation command = commands.get(index);
    try {
      if (isOver(call)) {
        call.progress().checkCancelled();
        call.progress().step("running the steps");
        throw call.progress().timeout();
      }
      Reply reply = call.run(command.command().name(), inWindow(call, command.args()));
      if (reply.exitStatus() != 0) {
        throw new Failure(BatchError.BATCH_STEP_FAILED, "The command reported a failure.")
            .with("result", reply.value())
            .with("effect", writes(command.command()) ? "unknown" : null);
      }
      return new Outcome.Done(command, index + 1, reply);
    } catch (Failure failure) {
      return new Outcome.Failed(command, failure);
    }
  }

  private static Args inWindow(Call call, Args args) {
    return call.find(Command.WINDOW)
        .filter(window -> !args.has(Command.WINDOW))
        .map(window -> args.with(Command.WINDOW.name(), window))
        .orElse(args);
  }
}
