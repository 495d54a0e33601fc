package opencli.installer.e2e.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import opencli.host.json.Json;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A test server's response. */
public record Answer(int status, HttpFields headers, ByteBuffer body, Duration delay) {
  /** The script is described at {@link TestSite}. */
  private static final String PREAMBLE =
      """
      <!doctype html><meta charset="utf-8"><script>{
        const post = fetch.bind(window), stringify = JSON.stringify;
        let last = 0;
        window.report = (key, value = true) => {
          last = Math.max(last + 0.001, Date.now());
          const body = stringify({ key, value, order: last });
          return post("/_report", { method: "POST", body, keepalive: body.length < 2000 });
        };
        window.when = (cue, act) => {
          post("/_cue?name=" + encodeURIComponent(cue)).then(() => act()).then(() => report("done:" + cue));
        };
      }</script>\
      """;

  /** A page that can call {@code report} and {@code when}. */
  public static Answer html(String html) {
    return bareHtml(PREAMBLE + html);
  }

  /** Exactly this HTML, with no script of ours. */
  public static Answer bareHtml(String html) {
    return text("text/html; charset=utf-8", html);
  }

  public static Answer text(String type, String text) {
    return bytes(type, text.getBytes(UTF_8));
  }

  /** A string is sent as it is; anything else is written as JSON. */
  public static Answer json(Object value) {
    return text("application/json", value instanceof String json ? json : Json.write(value));
  }

  public static Answer bytes(String type, byte[] body) {
    return new Answer(200, HttpFields.EMPTY, ByteBuffer.wrap(body), Duration.ZERO)
        .header("Content-Type", type);
  }

  public static Answer file(Path file) {
    if (!Files.isRegularFile(file)) {
      return notFound();
    }
    String type = MimeTypes.DEFAULTS.getMimeByExtension(file.toString());
    return bytes(Objects.toString(type, "text/plain"), Io.get(() -> Files.readAllBytes(file)));
  }

  public static Answer redirect(String location) {
    return text("text/plain", "").status(302).header("Location", location);
  }

  public static Answer notFound() {
    return text("text/plain", "Not found").status(404);
  }

  public Answer status(int code) {
    return new Answer(code, headers, body, delay);
  }

  public Answer header(String name, String value) {
    return new Answer(status, HttpFields.build(headers).add(name, value), body, delay);
  }

  public Answer afterMillis(long millis) {
    return new Answer(status, headers, body, Duration.ofMillis(millis));
  }

  void send(Response response, Callback callback) {
    Runnable write =
        () -> {
          response.setStatus(status);
          response.getHeaders().add(headers);
          response.write(true, body.duplicate(), callback);
        };
    if (delay.isZero()) {
      write.run();
    } else {
      response.getRequest().getComponents().getScheduler().schedule(write, delay);
    }
  }
}
