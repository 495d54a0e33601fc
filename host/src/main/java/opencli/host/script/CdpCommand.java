package opencli.host.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.progress.Subscription;
import opencli.host.redaction.Redaction;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code cdp}: one DevTools call on the session's tab. */
final class CdpCommand {
  private static final Param<String> METHOD =
      Param.positional("method", "A DevTools method, such as DOM.getDocument.");
  private static final Param<String> PARAMS =
      Param.positional("params", "Its parameters, as a JSON object.").asSecret().orElse("{}");
  private static final Param<String> OUT =
      Param.option("out", "Save the result to this file instead of printing it.");
  private static final int MAX_PRINTED = 2_000_000;

  private CdpCommand() {}

  static Command declare() {
    return Command.named("cdp", Scope.PAGE, Access.CODE)
        .summary("Send one DevTools call to the tab, if it is one that stays inside the tab.")
        .example("cdp Page.getLayoutMetrics")
        .params(METHOD, PARAMS, TargetParams.FRAME, OUT)
        .timeout(Duration.ofSeconds(30))
        .runs(CdpCommand::run);
  }

  private static Reply run(Call call) {
    String method = call.get(METHOD);
    ObjectNode params = parse(call.get(PARAMS));
    IssuedObjects issued = call.tab().part(IssuedObjects.class);
    CdpRules.check(call.sessionName(), method, params, issued::has);
    JsonNode result = send(call, method, params);
    issued.noteIn(result);
    String json = Json.write(result);
    if (call.has(OUT)) {
      return Reply.json(
          Fields.of(
              "path",
              call.caller()
                  .files()
                  .write(
                      call.progress(),
                      call.get(OUT),
                      (call.has(Command.REVEAL) ? json : Redaction.urls(json)).getBytes(UTF_8))));
    }
    if (json.length() > MAX_PRINTED) {
      throw new Failure(
          CommonError.TOO_LARGE,
          "The call ran, and its result has " + json.length() + " characters. Save it with --out.");
    }
    return Reply.json(result);
  }

  private static JsonNode send(Call call, String method, ObjectNode params) {
    Tab tab = call.tab();
    if (CdpRules.ALREADY_DONE.contains(method)) {
      return Json.MAPPER.createObjectNode();
    }
    if (method.equals("Page.navigate")) {
      if (call.has(TargetParams.FRAME)) {
        throw Failure.usage("Page.navigate cannot be combined with --frame.");
      }
      // As a command, so that the owner's list of sites applies.
      call.run("open", Args.NONE.with("url", params.path("url").asText()));
      return Json.tree(Fields.of("frameId", tab.frames().main().id()));
    }
    if (method.equals("Runtime.evaluate") && !params.has("timeout")) {
      // Nothing else can stop a script that does not end.
      params.put("timeout", Math.max(1, call.progress().remaining().toMillis()));
    }
    CdpSession session =
        call.find(TargetParams.FRAME).map(named -> sessionOf(call, named)).orElse(tab.root());
    try (Subscription painting =
        method.matches("Input\\..*|Page.captureScreenshot") ? tab.keepPainting() : () -> {}) {
      call.progress().mayHaveActed(true);
      call.progress().step("waiting for " + method);
      return tab.await(
          call.progress(), session.send(new CdpMethod<>(method, JsonNode.class), params));
    }
  }

  private static CdpSession sessionOf(Call call, String named) {
    Frame frame = Targets.frame(call.progress(), call.tab(), named).orThrow();
    boolean sharesSession =
        call.tab()
            .frames()
            .find(call.progress(), requireNonNull(frame.parentId()))
            .filter(parent -> parent.session().equals(frame.session()))
            .isPresent();
    if (sharesSession) {
      throw Failure.usage(
          "That frame has no DevTools session of its own, so the call would go to its parent. Use `eval --frame`.");
    }
    return frame.session();
  }

  private static ObjectNode parse(String json) {
    try {
      if (Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(json)
          instanceof ObjectNode params) {
        return params;
      }
      throw Failure.usage("<params> must be a JSON object.");
    } catch (JsonProcessingException e) {
      throw Failure.usage(
          "<params> is not valid JSON at column " + e.getLocation().getColumnNr() + ".");
    }
  }
}
