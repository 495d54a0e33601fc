package opencli.host.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import opencli.host.aftermath.Aftermath;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.Evaluation;
import opencli.host.cdp.Evaluation.RemoteObject;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.CommonError;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Sessions;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.World;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** {@code eval}: in the page's own world, and never twice. */
public final class EvalFeature implements Feature {
  private static final Param<Boolean> STDIN =
      Param.flag("stdin", "Read the script from standard input.");
  public static final Param<String> SCRIPT =
      Param.positional(
              "js",
              "An expression, statements, or a function, which is called. With a target, the element is `el` and the function's argument.")
          .asSecret()
          .unless(List.of(STDIN));

  private static final CdpMethod<Evaluation> AWAIT =
      new CdpMethod<>("Runtime.awaitPromise", Evaluation.class);

  /** Values whose JSON would be an empty object. */
  private static final Set<String> DESCRIBED =
      Set.of("node", "date", "regexp", "error", "map", "set");

  /** The script threw, or did not parse. */
  public enum EvalError implements ErrorCode {
    SCRIPT_ERROR
  }

  private final Sessions sessions;

  public EvalFeature(Services services) {
    sessions = services.sessions();
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("eval", Scope.PAGE, Access.CODE)
            .summary(
                "Run JavaScript in the page or a frame, and print its value. Promises are awaited.")
            .example("eval 'document.links.length'")
            .params(SCRIPT, STDIN)
            .params(TargetParams.ONE.optional())
            .runs(this::eval));
  }

  private Reply eval(Call call) {
    String script =
        call.get(STDIN)
            ? new String(call.caller().stdin(call.progress()), UTF_8)
            : call.get(SCRIPT);
    Optional<Located<Nothing>> element =
        TargetParams.ONE
            .find(call)
            .map(target -> Targets.locate(call.progress(), call.tab(), target));
    World world = world(call, element.map(Located::frame));
    String group = UUID.randomUUID().toString();
    try (Aftermath after = new Aftermath(call, sessions);
        Subscription objects =
            () -> world.session().send(Evaluation.RELEASE_GROUP, Map.of("objectGroup", group))) {
      Run run = new Run(call, world, group);
      JsonNode value =
          run.valueOf(element.isPresent() ? run.on(element.get(), script) : run.alone(script));
      String text =
          value == null ? "undefined" : value.isTextual() ? value.asText() : Json.write(value);
      return Reply.text(text, Fields.of("value", value).andAll(after.dialogs()));
    }
  }

  private static World world(Call call, Optional<Frame> ofElement) {
    Tab tab = call.tab();
    Page page = Page.of(tab);
    Progress ready = call.progress().phase(Targets.READY);
    return Attempt.repeat(
        ready,
        () ->
            page.attempt(
                ready,
                () ->
                    ofElement
                        .map(Attempt::done)
                        .or(
                            () ->
                                call.find(TargetParams.FRAME)
                                    .map(named -> Targets.frame(ready, tab, named)))
                        .orElseGet(() -> Attempt.done(tab.frames().main()))
                        .then(frame -> Attempt.done(page.pageWorld(frame)))));
  }

  private record Run(Call call, World world, String group) {
    /** As in the console: top-level await works, and a name can be declared again. */
    RemoteObject alone(String script) {
      call.progress().mayHaveActed(true);
      call.progress().step("waiting for the script");
      Evaluation evaluation =
          send(
              Evaluation.EVALUATE,
              Fields.of("expression", script)
                  .and("uniqueContextId", world.uniqueId())
                  .and("replMode", true)
                  .and("awaitPromise", true)
                  .and("timeout", Math.max(1, call.progress().remaining().toMillis())));
      RemoteObject result = unwrap(evaluation);
      return result.type().equals("function")
          ? unwrap(callOn(result, "function() { return this(); }", new Fields()))
          : result;
    }

    RemoteObject on(Located<Nothing> element, String script) {
      Tab tab = call.tab();
      int node = Nodes.backendNodeId(call.progress(), Page.of(tab), element.frame(), element.ref());
      Fields withElement =
          Fields.of(
              "arguments",
              List.of(
                  Map.of(
                      "objectId", tab.await(call.progress(), Nodes.objectId(world, node, group)))));
      RemoteObject function = compile(script);
      call.progress().mayHaveActed(true);
      RemoteObject result =
          unwrap(callOn(function, "function(el) { return this(el); }", withElement));
      return result.type().equals("function")
          ? unwrap(callOn(result, "function(el) { return this(el); }", withElement))
          : result;
    }

    @Nullable JsonNode valueOf(RemoteObject result) {
      RemoteObject settled =
          "promise".equals(result.subtype())
              ? unwrap(send(AWAIT, Fields.of("promiseObjectId", result.objectId())))
              : result;
      if (settled.type().equals("undefined")) {
        return null;
      }
      if (settled.objectId() == null) {
        return settled.unserializableValue() != null
            ? TextNode.valueOf(settled.unserializableValue())
            : Objects.requireNonNullElse(settled.value(), NullNode.getInstance());
      }
      if (!settled.type().equals("object")
          || DESCRIBED.contains(String.valueOf(settled.subtype()))) {
        return TextNode.valueOf(String.valueOf(settled.description()));
      }
      return unwrap(
              callOn(settled, "function() { return this; }", Fields.of("returnByValue", true)))
          .value();
    }

    /** Makes a function of the script without running it: as an expression, else as a body. */
    private RemoteObject compile(String script) {
      Function<String, Evaluation> asBody =
          body ->
              send(
                  Evaluation.EVALUATE,
                  Fields.of("expression", "async el => " + body)
                      .and("uniqueContextId", world.uniqueId()));
      Evaluation expression = asBody.apply("(" + script.replaceFirst(";\\s*\\z", "") + "\n)");
      return unwrap(
          expression.exceptionDetails() == null ? expression : asBody.apply("{" + script + "\n}"));
    }

    private Evaluation callOn(RemoteObject receiver, String function, Fields more) {
      return send(
          Evaluation.CALL_FUNCTION_ON,
          Fields.of("objectId", receiver.objectId())
              .and("functionDeclaration", function)
              .and("awaitPromise", true)
              .andAll(more));
    }

    private Evaluation send(CdpMethod<Evaluation> method, Fields params) {
      try {
        return call.tab()
            .await(call.progress(), world.session().send(method, params.and("objectGroup", group)));
      } catch (Failure failure) {
        // In console mode, Chrome reports the script that it stopped as an internal error.
        throw failure.is(CommonError.BROWSER_ERROR) && call.progress().remaining().toMillis() < 5
            ? ChromeError.SCRIPT_TIMEOUT.failure()
            : failure;
      }
    }

    private static RemoteObject unwrap(Evaluation evaluation) {
      if (evaluation.exceptionDetails() != null) {
        throw new Failure(
            EvalError.SCRIPT_ERROR,
            Ascii.truncate(evaluation.exceptionDetails().describe(), 2000, "…"));
      }
      return evaluation.result();
    }
  }
}
