package opencli.host.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.UUID;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Sessions;
import opencli.host.network.NetworkError;
import opencli.host.progress.Progress;
import opencli.host.sitemap.SitemapError;

/** {@code web read}: opens a page in a background tab of its own, reads it and closes the tab. */
final class WebRead {
  private static final Param<String> URL = Param.option("url", "The page to read.").mandatory();
  private static final Param<String> WAIT_FOR =
      Param.option("wait-for", "First wait for this CSS to match.");
  private static final Param<String> OUT =
      Param.option("out", "Save all of the Markdown to this file.");
  private static final Param<Boolean> STDOUT =
      Param.flag("stdout", "Print the Markdown, which is the default.");
  private static final Param<Integer> CHUNK_SIZE = ExtractCommand.CHUNK_SIZE.orElse(200_000);

  /** Long enough for most pages that fetch their text, short enough for one that never rests. */
  private static final String SETTLE_MILLIS = "3000";

  private final Sessions sessions;

  WebRead(Sessions sessions) {
    this.sessions = sessions;
  }

  Command declare() {
    return Command.named("web read", Scope.PROFILE, Access.COMPOSITE)
        .summary("Read a page as Markdown with the profile's logins, leaving no tab behind.")
        .example("web read --url https://example.com/")
        .params(
            URL, ExtractCommand.SELECTOR, WAIT_FOR, CHUNK_SIZE, ExtractCommand.START, OUT, STDOUT)
        .runs(this::read);
  }

  private Reply read(Call call) {
    String session = "web-read-" + UUID.randomUUID();
    try {
      load(call, session);
      return call.has(OUT) ? save(call, session) : print(call, session);
    } catch (Failure failure) {
      // A hint would name a session that is about to end.
      throw failure.hint(Hint.browser("reading", "open", call.get(URL)));
    } finally {
      sessions.release(Progress.unattended(Command.DEFAULT_TIMEOUT), session);
    }
  }

  private static void load(Call call, String session) {
    int status = step(call, session, "open", "--", call.get(URL)).path("status").asInt();
    if (call.has(WAIT_FOR)) {
      // The caller's own proof that this is the right page outranks ours.
      step(call, session, "wait", "selector", "--", call.get(WAIT_FOR));
      return;
    }
    settle(call, session);
    JsonNode auth = step(call, session, "state", "--interactive").path("auth");
    if (auth.isObject()) {
      throw new Failure(
              SitemapError.SIGN_IN_REQUIRED,
              "The site shows a sign-in instead of the page. Open it in a session, and hand it over.")
          .with("kind", auth.path("kind"));
    }
    if (status >= 400) {
      throw new Failure(NetworkError.HTTP_ERROR, "The server answered " + status + ".")
          .with("status", status);
    }
  }

  private static void settle(Call call, String session) {
    try {
      step(call, session, "wait", "idle", "--timeout", SETTLE_MILLIS);
    } catch (Failure failure) {
      if (!failure.is(CommonError.TIMEOUT)) {
        throw failure;
      }
    }
  }

  private static Reply print(Call call, String session) {
    JsonNode chunk = extract(call, session, call.get(ExtractCommand.START));
    warnOfUnreadFrames(call, chunk);
    JsonNode next = chunk.path("next_start_char");
    String rest =
        next.isNull()
            ? ""
            : "\n\n<!-- opencli: cut at %s of %s characters; go on with --start %1$s, or save all with --out FILE -->"
                .formatted(next, chunk.path("total_chars"));
    return Reply.text(chunk.path("content").asText() + rest, chunk);
  }

  private static Reply save(Call call, String session) {
    JsonNode chunk = extract(call, session, 0);
    warnOfUnreadFrames(call, chunk);
    StringBuilder markdown = new StringBuilder(chunk.path("content").asText());
    while (!chunk.path("next_start_char").isNull()) {
      chunk = extract(call, session, chunk.path("end").asInt());
      markdown.append(chunk.path("content").asText());
    }
    String path =
        call.caller()
            .files()
            .write(
                call.progress().phase(Command.DEFAULT_TIMEOUT),
                call.get(OUT),
                (markdown + "\n").getBytes(UTF_8));
    return Reply.json(
        Fields.of("url", chunk.path("url"))
            .and("title", chunk.path("title"))
            .and("total_chars", markdown.length())
            .and("path", path));
  }

  private static void warnOfUnreadFrames(Call call, JsonNode chunk) {
    if (chunk.has("unread_frames")) {
      call.caller()
          .warn("Frames that did not answer are left out: " + chunk.get("unread_frames") + ".");
    }
  }

  private static JsonNode extract(Call call, String session, int start) {
    Args args =
        Args.NONE
            .with("start", String.valueOf(start))
            .with("chunk-size", call.get(CHUNK_SIZE).toString())
            .with("selector", call.all(ExtractCommand.SELECTOR))
            .with("reveal", call.get(Command.REVEAL).toString());
    return Json.tree(
        call.run(new Invocation(call.catalog().inSession("extract").orElseThrow(), session, args))
            .value());
  }

  @CanIgnoreReturnValue
  private static JsonNode step(Call call, String session, String... words) {
    return Json.tree(call.run(call.parseStep(session, List.of(words))).value());
  }
}
