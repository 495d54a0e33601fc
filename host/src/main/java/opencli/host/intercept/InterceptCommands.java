package opencli.host.intercept;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.network.Headers;
import opencli.host.network.TabSecrets;

/** {@code intercept add}, {@code list} and {@code remove}. */
public final class InterceptCommands {
  private static final Param<String> GLOB =
      Param.positional(
          "glob", "The whole URL, with * for any text. Without a ? it matches any query too.");
  private static final Param<String> MOCK =
      Param.option("mock", "Answer with this body, and send nothing.").asSecret();
  private static final Param<Integer> STATUS =
      Param.option("status", Param.Type.COUNT, "The mock's status; by default 200.");
  private static final Param<Boolean> BLOCK =
      Param.flag("block", "Fail the request, and send nothing.");
  private static final Param<String> HEADER =
      Param.option("header", "'Name: value', set on the request or, with --mock, on the response.")
          .repeated()
          .asSecret();
  private static final Param<Integer> DELAY =
      Param.option("delay", Param.Type.COUNT, "Hold each request this many milliseconds first.")
          .orElse(0);
  private static final Param<Integer> TIMES =
      Param.option("times", Param.Type.COUNT, "Stop after this many requests; 0 for never.")
          .orElse(0);
  private static final Param<String> RULE =
      Param.positional("rule", "A rule's id or glob; by default all of them.").optional();

  /** Chrome refuses to change these, and would leave the request waiting. */
  private static final Pattern FIXED_HEADER =
      Pattern.compile(
          "(?i)host|content-length|connection|transfer-encoding|trailer|te|upgrade|keep-alive|cookie2?|set-cookie|proxy-.*");

  private static final int MAX_DELAY = 120_000;

  private enum InterceptError implements ErrorCode {
    RULE_NOT_FOUND
  }

  private InterceptCommands() {}

  public static List<Command> all() {
    return List.of(
        // A mocked script or document is the caller's code, run in the page.
        Command.named("intercept add", Scope.PAGE, Access.CODE)
            .summary("Mock, block or delay the tab's matching requests, or set headers on them.")
            .example("intercept add '*/api/price' --mock '{\"price\": 42}' --times 1")
            .params(GLOB, MOCK, STATUS, BLOCK, HEADER, DELAY, TIMES)
            .runs(InterceptCommands::add),
        Command.named("intercept list", Scope.SESSION, Access.READ)
            .summary("List the tab's rules, and how many requests each has met.")
            .runs(call -> Reply.json(Fields.of("rules", Interception.of(call.tab()).describe()))),
        Command.named("intercept remove", Scope.SESSION, Access.READ)
            .summary("Remove one rule, or all.")
            .example("intercept remove 1")
            .params(RULE)
            .runs(InterceptCommands::remove));
  }

  private static Reply add(Call call) {
    String glob = call.get(GLOB);
    if (!glob.matches("(?s)(?:\\*|http[s*]?://|http\\*).*")) {
      throw Failure.usage(
          "A glob matches the whole URL, so it starts with * or https://, as in "
              + Hint.quote("*" + glob)
              + ".");
    }
    if (call.get(DELAY) > MAX_DELAY) {
      throw Failure.usage("--delay can be " + MAX_DELAY + " at most.");
    }
    Interception rules = Interception.of(call.tab());
    Rule rule = rules.add(glob, action(call), call.get(DELAY), call.get(TIMES));
    try {
      call.tab().await(call.progress(), rules.apply());
    } catch (Failure failure) {
      rules.remove(rule::equals);
      rules.apply();
      throw failure;
    }
    return Reply.json(rule.describe());
  }

  private static Rule.Action action(Call call) {
    Headers headers = Headers.parse(call.all(HEADER));
    headers
        .list()
        .forEach(field -> TabSecrets.redactor(call).noteHeader(field.name(), field.value()));
    boolean mocks = call.has(MOCK) || call.has(STATUS);
    if (call.has(BLOCK)
        ? mocks || call.has(HEADER)
        : !mocks && !call.has(HEADER) && !call.has(DELAY)) {
      throw Failure.usage("A rule needs --mock, --header or --delay, or else --block.");
    }
    if (mocks) {
      return mock(call, headers);
    }
    Optional<String> fixed =
        headers.fields().keySet().stream().filter(FIXED_HEADER.asMatchPredicate()).findFirst();
    if (fixed.isPresent()) {
      throw Failure.usage("The browser sets the " + fixed.get() + " header itself.");
    }
    return call.has(BLOCK) ? new Rule.Action.Block() : new Rule.Action.Pass(headers);
  }

  private static Rule.Action mock(Call call, Headers headers) {
    int status = call.find(STATUS).orElse(200);
    if (status < 200 || status > 599) {
      throw Failure.usage("--status must be from 200 to 599.");
    }
    String body = call.find(MOCK).orElse("");
    String start = body.stripLeading();
    String type =
        start.startsWith("{") || start.startsWith("[")
            ? "application/json"
            : start.startsWith("<") ? "text/html" : "text/plain";
    return new Rule.Action.Mock(
        status, new Headers(Map.of("Content-Type", type + "; charset=utf-8")).with(headers), body);
  }

  private static Reply remove(Call call) {
    Interception rules = Interception.of(call.tab());
    int removed =
        rules.remove(
            rule ->
                call.find(RULE)
                    .map(word -> word.equals(rule.glob) || word.equals(String.valueOf(rule.id)))
                    .orElse(true));
    if (removed == 0 && call.has(RULE)) {
      throw new Failure(
              InterceptError.RULE_NOT_FOUND,
              "The tab has no rule " + Json.write(call.get(RULE)) + ".")
          .hint(call.hint("intercept", "list"));
    }
    if (removed > 0 && call.tab().isAttached()) {
      // The rule is gone already; this only spares Chrome stopping the requests that it matched.
      rules.apply();
    }
    return Reply.json(Fields.of("removed", removed));
  }
}
