package opencli.host.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import java.time.Duration;
import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.eval.EvalFeature;
import opencli.host.failure.CommonError;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/** {@code run-code}: a script that drives the page through commands. */
final class RunCode {
  private static final Param<Boolean> STDIN =
      Param.flag("stdin", "Read the script from standard input.");
  private static final Param<String> CODE =
      Param.positional("code", "The body of an async function that has a Playwright-shaped `page`.")
          .asSecret()
          .unless(List.of(STDIN));
  private static final int MAX_SCRIPT = 1_000_000;
  private static final int MAX_RESULT = 10_000_000;

  private RunCode() {}

  static Command declare() {
    return Command.named("run-code", Scope.SESSION, Access.CODE)
        .summary("Run JavaScript with a Playwright-shaped `page`, in a sandbox outside the page.")
        .example("run-code \"return await page.locator('h2').allTextContents()\"")
        .params(CODE, STDIN)
        .timeout(Duration.ofMinutes(2))
        .runs(RunCode::run);
  }

  private static Reply run(Call call) {
    String script =
        call.get(STDIN) ? new String(call.caller().stdin(call.progress()), UTF_8) : call.get(CODE);
    if (script.length() > MAX_SCRIPT) {
      throw new Failure(
          CommonError.TOO_LARGE, "A script can have at most " + MAX_SCRIPT + " characters.");
    }
    ScriptCalls calls = new ScriptCalls(call);
    Sandbox sandbox = new Sandbox(script, calls::answer);
    try {
      Sandbox.Outcome outcome = sandbox.run(call.progress());
      if (outcome.thrown() != null) {
        throw explain(outcome.thrown(), calls);
      }
      return reply(outcome.value(), sandbox.log());
    } catch (Failure failure) {
      throw failure.with("console", sandbox.log().isEmpty() ? null : sandbox.log());
    }
  }

  private static Failure explain(Sandbox.Thrown thrown, ScriptCalls calls) {
    ErrorCode code =
        thrown.unsupported() ? ScriptError.SCRIPT_UNSUPPORTED : EvalFeature.EvalError.SCRIPT_ERROR;
    return calls
        .failure(thrown.failure())
        .orElseGet(() -> new Failure(code, Ascii.truncate(thrown.message(), 2000, "…")))
        .with("line", thrown.line());
  }

  private static Reply reply(@Nullable JsonNode value, String log) {
    String text =
        value == null ? "undefined" : value.isTextual() ? value.asText() : Json.write(value);
    if (text.length() > MAX_RESULT) {
      throw new Failure(
          CommonError.TOO_LARGE,
          "The script ran, but returned more than " + MAX_RESULT + " characters.");
    }
    return Reply.text(
        value == null && !log.isEmpty() ? log.stripTrailing() : log + text,
        Fields.of("value", value).and("console", log.isEmpty() ? null : log));
  }
}
