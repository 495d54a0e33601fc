package opencli.host.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Reply;
import opencli.host.files.Output;
import opencli.host.home.Product;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.logs.TimeWindow;
import opencli.host.redaction.Redaction;
import opencli.host.redaction.Redactor;

/** {@code network har}: the log as an HTTP Archive 1.2. */
final class Har {
  private static final String VERSION = "1.2";
  private static final int UNKNOWN = -1;

  private final EntryView view;
  private final Redactor redactor;

  private Har(EntryView view) {
    this.view = view;
    redactor = view.redactor();
  }

  static Command command(Output output) {
    return Command.named("network har", Scope.SESSION, Access.READ)
        .summary("Save the tab's network log as a HAR file, with credentials masked.")
        .example("network har traffic.har")
        .params(
            Output.PATH,
            Output.OUT,
            Selection.FAILED,
            Selection.MATCH,
            TimeWindow.SINCE,
            TimeWindow.UNTIL)
        .timeout(Duration.ofSeconds(30))
        .runs(call -> save(call, output));
  }

  private static Reply save(Call call, Output output) {
    Selection selection = Selection.of(call, true);
    EntryView view = EntryView.of(call);
    List<Exchange> entries = view.log().entries().stream().filter(selection::admits).toList();
    Bodies.of(call.tab()).await(call.progress(), entries);
    Fields coverage = NetworkCommands.coverage(call.tab());
    // Each entry is built as it is written, so that only one is in memory beside the file.
    List<Fields> written = Lists.transform(entries, new Har(view)::entry);
    Fields log =
        Fields.of("version", VERSION)
            .and("creator", Fields.of("name", "opencli").and("version", Product.VERSION))
            .and("_coverage", coverage)
            .and("entries", written);
    try {
      String path = output.save(call, "har", Json.MAPPER.writeValueAsBytes(Fields.of("log", log)));
      long missing =
          entries.stream().filter(entry -> entry.body.state() == Body.State.EVICTED).count();
      return Reply.json(
          Fields.of("path", path)
              .and("entries", entries.size())
              .and("bodies_evicted", missing > 0 ? missing : null)
              .andAll(coverage));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Fields entry(Exchange entry) {
    Fields response = response(entry);
    long waited = Math.min(entry.waitedMillis, entry.tookMillis);
    return Fields.of("startedDateTime", TimeWindow.iso(entry.request.startedAt()))
        .and("time", entry.tookMillis)
        .and("request", request(entry))
        .and("response", response)
        .and("cache", Map.of())
        .and(
            "timings",
            Fields.of("send", 0).and("wait", waited).and("receive", entry.tookMillis - waited))
        .and("_key", view.key(entry))
        .and("_resourceType", Ascii.toLowerCase(entry.request.type()))
        .and(
            "_webSocketMessages",
            entry.streams ? view.log().messages(entry).stream().map(this::message).toList() : null);
  }

  private Fields request(Exchange entry) {
    String url = redactor.url(entry.request.url());
    Headers headers = entry.requestHeaders().masked(redactor);
    Body sent = entry.sent;
    return Fields.of("method", entry.request.method())
        .and("url", url.replace(Redaction.MASK, "%5Bredacted%5D"))
        .and("httpVersion", protocol(entry))
        .and("cookies", cookies(Splitter.on(';').splitToStream(headers.get("cookie"))))
        .and("headers", headers.list())
        .and(
            "queryString",
            FormFields.ofQuery(url).entries().stream()
                .map(pair -> new Headers.Field(pair.getKey(), pair.getValue()))
                .toList())
        .and(
            "postData",
            sent.equals(Body.EMPTY)
                ? null
                : content(sent, headers.get("content-type"), "_encoding"))
        .and("headersSize", UNKNOWN)
        .and("bodySize", sent.hasContent() ? sent.bytes().length : UNKNOWN);
  }

  private Fields response(Exchange entry) {
    NetworkEvents.Response response = entry.response;
    Headers headers = entry.responseHeaders.masked(redactor);
    Body body = entry.body;
    return Fields.of("status", entry.status())
        .and("statusText", response == null ? "" : response.statusText())
        .and("httpVersion", protocol(entry))
        .and(
            "cookies",
            cookies(headers.get("set-cookie").lines().map(line -> line.replaceFirst(";.*", ""))))
        .and("headers", headers.list())
        .and(
            "content",
            content(body, entry.contentType(), "encoding").and("size", body.bytes().length))
        .and("redirectURL", headers.get("location"))
        .and("headersSize", UNKNOWN)
        .and("bodySize", UNKNOWN)
        .and("_error", entry.error);
  }

  /**
   * @param encodingKey the format has one for responses only
   */
  private Fields content(Body body, String type, String encodingKey) {
    return Fields.of("mimeType", type)
        .and("text", text(body, type))
        .and(encodingKey, body.isText() ? null : "base64")
        .and("comment", body.reason());
  }

  private Fields message(Exchange.Message message) {
    return Fields.of("type", message.sent() ? "send" : "receive")
        .and("time", message.at() / 1000.0)
        .and("opcode", message.data().isText() ? 1 : 2)
        .and("data", text(message.data(), ""));
  }

  private String text(Body body, String type) {
    byte[] masked = body.masked(redactor, type);
    return body.isText() ? new String(masked, UTF_8) : Base64.getEncoder().encodeToString(masked);
  }

  private static List<Headers.Field> cookies(Stream<String> pairs) {
    return pairs
        .map(pair -> Splitter.on('=').trimResults().limit(2).splitToList(pair))
        .filter(parts -> parts.size() == 2)
        .map(parts -> new Headers.Field(parts.get(0), parts.get(1)))
        .toList();
  }

  private static String protocol(Exchange entry) {
    NetworkEvents.Response response = entry.response;
    return response == null ? "" : Objects.requireNonNullElse(response.protocol(), "");
  }
}
