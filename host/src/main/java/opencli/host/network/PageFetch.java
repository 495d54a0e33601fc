package opencli.host.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.net.MediaType;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.files.Output;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.policy.Permits;
import opencli.host.port.ChromeError;
import opencli.host.progress.Subscription;
import opencli.host.redaction.Redactor;
import opencli.host.tab.Frame;
import org.jspecify.annotations.Nullable;

/** Sends one request from a frame, with that frame's origin and login, and reads the response. */
final class PageFetch {
  private static final PageFunction<Prepared> PREPARE =
      new PageFunction<>("prepareRequest", Prepared.class);
  private static final PageFunction<Answer> READ = new PageFunction<>("sendRequest", Answer.class);
  private static final PageFunction<Answer> WRITE =
      PageFunction.writing("sendRequest", Answer.class);
  private static final PageFunction<Piece> NEXT_PIECE =
      new PageFunction<>("nextPiece", Piece.class);

  private static final int MAX_SAVED = 100 << 20;

  /**
   * @param refused the headers that a page may not set
   */
  record Prepared(String url, List<String> refused, @Nullable String invalid) {}

  private record Answer(
      int status,
      String url,
      Map<String, String> headers,
      int size,
      String piece,
      @Nullable String failure) {}

  private record Piece(String piece) {}

  private final Call call;
  private final Frame frame;
  private final BodyView view;

  PageFetch(Call call, Frame frame) {
    this.call = call;
    this.frame = frame;
    view = BodyView.of(call, BodyView.ONE_BODY);
  }

  /** Lets the browser resolve the URL and judge the rest, so that both agree on where it leads. */
  Prepared prepare(Outgoing request) {
    Prepared prepared =
        inFrame(
            PREPARE, describe(request).and("body", request.body().bytes().length > 0 ? "" : null));
    if (prepared.invalid() != null) {
      throw Failure.usage("The browser refuses the request: " + prepared.invalid());
    }
    return prepared;
  }

  Fields send(Outgoing request) {
    long start = System.currentTimeMillis();
    Answer answer;
    try (Subscription permit =
        Permits.of(call.tab()).request(call, request.url(), request.writes())) {
      byte[] body = request.body().bytes();
      answer =
          inFrame(
              request.writes() ? WRITE : READ,
              describe(request)
                  .and("body", body.length > 0 ? body : null)
                  .and("maxBytes", call.has(Output.OUT) ? MAX_SAVED : Body.MAX_BYTES)
                  .and("timeoutMs", call.progress().remaining().toMillis()));
    }
    if (answer.failure() != null) {
      throw explain(answer.failure(), request, start);
    }
    Redactor redactor = TabSecrets.redactor(call);
    Headers headers = new Headers(answer.headers());
    String type = headers.get("content-type");
    Fields reply =
        Fields.of("status", answer.status())
            .and("url", redactor.url(answer.url()))
            .and("ct", type.replaceFirst(";.*", ""));
    byte[] bytes = read(answer);
    reply
        .and("size", bytes.length)
        .and("headers", call.has(FetchCommands.INCLUDE) ? headers.masked(redactor).fields() : null);
    return reply.andAll(
        call.has(Output.OUT)
            ? save(answer.status(), bytes, type, redactor)
            : show(answer.status(), decode(bytes, type), type, redactor));
  }

  private Fields show(int status, Body body, String type, Redactor redactor) {
    Fields shown;
    try {
      shown = (status >= 400 ? view.whole() : view).show("body", body, type, redactor);
    } catch (Failure notThere) {
      // The request has been made, and must not be repeated just to see its response.
      shown = view.whole().show("body", body, type, redactor).and("path_error", notThere.message());
    }
    return shown.asMap().containsKey("next_offset")
        ? shown
            .and("shape", body.outline().shape())
            .and("more", "Use --path, --max-body 0 or --out; `network` has this response too.")
        : shown;
  }

  private Fields save(int status, byte[] bytes, String type, Redactor redactor) {
    if (status >= 400) {
      throw new Failure(
              NetworkError.HTTP_ERROR, "The server answered " + status + ", so nothing was saved.")
          .with("status", status)
          .with(
              "body",
              new BodyView(null, 0, BodyView.EACH_OF_MANY)
                  .show("body", decode(bytes, type).capped(), type, redactor)
                  .asMap()
                  .get("body"));
    }
    byte[] saved = call.has(Command.REVEAL) ? bytes : Body.of(bytes).masked(redactor, type);
    return Fields.of(
            "path", call.caller().files().write(call.progress(), call.get(Output.OUT), saved))
        .and(
            "redacted",
            Arrays.equals(saved, bytes)
                ? null
                : "Credentials in the file are masked; --reveal saves it as it came.");
  }

  private byte[] read(Answer answer) {
    ByteBuffer bytes =
        ByteBuffer.allocate(answer.size()).put(Base64.getDecoder().decode(answer.piece()));
    while (bytes.hasRemaining()) {
      String piece = inFrame(NEXT_PIECE, Map.of()).piece();
      if (piece.isEmpty()) {
        throw ChromeError.TARGET_NAVIGATED.failure();
      }
      bytes.put(Base64.getDecoder().decode(piece));
    }
    return bytes.array();
  }

  /** A page is told only that its request failed; the log knows why. */
  private Failure explain(String failure, Outgoing request, long start) {
    if (failure.equals("timeout")) {
      call.progress().step("waiting for the response");
      return call.progress().timeout();
    }
    if (failure.equals("too_large")) {
      return new Failure(
          CommonError.TOO_LARGE,
          call.has(Output.OUT)
              ? "The response is over 100 MiB. Use `download` for it."
              : "The response is over 8 MiB. Save it with --out.");
    }
    List<Exchange> recent = NetworkLog.of(call.tab()).since(start - 1);
    String id =
        recent.stream()
            .filter(entry -> entry.request.url().equals(request.url()))
            .map(entry -> entry.request.id())
            .findFirst()
            .orElse("");
    Optional<Exchange> last =
        Lists.reverse(recent).stream().filter(entry -> entry.request.id().equals(id)).findFirst();
    String error = last.map(entry -> entry.error).orElse("");
    if (failure.equals("redirect") || error.contains("DisallowedByMode")) {
      return new Failure(
              NetworkError.REDIRECT_NOT_FOLLOWED,
              "The server redirects, and only a redirect within the page's own origin is followed.")
          .with(
              "location",
              last.map(PageFetch::destination)
                  .map(TabSecrets.redactor(call)::url)
                  .filter(url -> !url.isEmpty())
                  .orElse(null));
    }
    return new Failure(
        NetworkError.FETCH_FAILED,
        "The request failed" + (error.isEmpty() ? "." : ": " + error + "."));
  }

  /** A hop that the browser refused to send is in the log too. */
  private static String destination(Exchange last) {
    return last.status() == 0 ? last.request.url() : last.responseHeaders.get("location");
  }

  private <R> R inFrame(PageFunction<R> function, Object args) {
    Page page = Page.of(call.tab());
    // Never tried again: after a navigation it would go out from another page.
    return page.once(call.progress(), frame, function, args).orThrow();
  }

  private Fields describe(Outgoing request) {
    return Fields.of("url", request.url())
        .and("method", request.method())
        .and("cookies", request.cookies())
        .and("headers", request.headers().fields())
        .and("origin", TabSite.Address.of(frame.url()).map(TabSite.Address::origin).orElse(""));
  }

  private static Body decode(byte[] bytes, String type) {
    try {
      Charset charset = MediaType.parse(type).charset().or(UTF_8);
      return charset.equals(UTF_8) ? Body.of(bytes) : Body.of(new String(bytes, charset));
    } catch (IllegalArgumentException | IllegalStateException noUsableCharset) {
      return Body.of(bytes);
    }
  }
}
