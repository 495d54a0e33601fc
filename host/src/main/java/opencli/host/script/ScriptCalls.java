package opencli.host.script;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.eval.EvalFeature;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/** Runs what a script asks for as commands of its session. */
final class ScriptCalls {
  /** None of these reads or writes a file, or ends the lease. */
  private static final Set<String> COMMANDS =
      Set.of(
          "open",
          "back",
          "forward",
          "reload",
          "get title",
          "get url",
          "get html",
          "get value",
          "get box",
          "eval",
          "cdp",
          "click",
          "dblclick",
          "hover",
          "focus",
          "blur",
          "fill",
          "keys",
          "check",
          "uncheck",
          "select",
          "scroll",
          "drag",
          "mouse move",
          "mouse down",
          "mouse up",
          "mouse wheel",
          "wait time",
          "wait load",
          "wait idle",
          "wait xhr");

  private static final Set<String> PARAMETERS =
      Set.of(
          "url",
          "afresh",
          "max",
          "js",
          "method",
          "params",
          "question",
          "target",
          "source",
          "button",
          "modifiers",
          "at",
          "force",
          "value",
          "key",
          "option",
          "direction",
          "x",
          "y",
          "dx",
          "dy",
          "seconds",
          "regex",
          "timeout");

  private static final int KEPT_FAILURES = 100;

  private record Request(String command, Map<String, List<String>> words) {}

  private final Call call;
  private final Map<Integer, Failure> failures = new HashMap<>();
  private int failed;

  ScriptCalls(Call call) {
    this.call = call;
  }

  String answer(String json) {
    try {
      return Json.write(Fields.of("value", run(read(json, Request.class)).value()));
    } catch (Failure failure) {
      failures.put(++failed, failure);
      failures.remove(failed - KEPT_FAILURES);
      return Json.write(Fields.of("error", failure.toFields()).and("id", failed));
    }
  }

  /** The failure that {@link #answer} gave this number. */
  Optional<Failure> failure(@Nullable Integer id) {
    return Optional.ofNullable(id).map(failures::get);
  }

  static <T> T read(String json, Class<T> type) {
    try {
      return Json.MAPPER.readValue(json, type);
    } catch (JsonProcessingException e) {
      throw new Failure(
          EvalFeature.EvalError.SCRIPT_ERROR,
          "The script gave a value that cannot be read: " + e.getOriginalMessage());
    }
  }

  private Reply run(Request request) {
    boolean locates = LocatorCommand.COMMAND.name().equals(request.command());
    if (!(locates || COMMANDS.contains(request.command()))
        || !PARAMETERS.containsAll(request.words().keySet())) {
      throw new Failure(
          ScriptError.SCRIPT_UNSUPPORTED,
          "A script cannot run this command, or not with these parameters.");
    }
    Args args = new Args(request.words());
    for (Param<?> shared : List.of(Command.TAB, Command.REVEAL)) {
      args = call.has(shared) ? args.with(shared.name(), call.get(shared).toString()) : args;
    }
    return locates
        ? call.run(new Invocation(LocatorCommand.COMMAND, call.sessionName(), args))
        : call.run(request.command(), args);
  }
}
