package opencli.installer.e2e.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import opencli.host.json.Json;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/**
 * A site on every {@code *.localhost} name, each of which Chrome treats as a site of its own.
 *
 * <p>Its pages call {@code report(key, value = true)} to record what happened to them, and {@code
 * when(cue, fn)} to change when the test says so. {@code /lib/} serves the test packages, as in
 * {@code /lib/quill/dist/quill.js}.
 */
public final class TestSite implements AutoCloseable {
  /** Time for a report that is already on its way. */
  private static final Duration IN_FLIGHT = Duration.ofMillis(200);

  private final Map<String, Request.Handler> routes = new ConcurrentHashMap<>();
  private final Map<String, CompletableFuture<Void>> cues = new ConcurrentHashMap<>();
  private final List<Visit> visits = new CopyOnWriteArrayList<>();
  private final LoopbackServer server = new LoopbackServer(this::route);

  public TestSite() {
    on("/_report", Answer.json("{}"));
    onRaw("/_cue", this::answerOnCue);
  }

  public int port() {
    return server.port();
  }

  /** On {@code app.localhost}. */
  public String url(String path) {
    return url("app", path);
  }

  /** On {@code <name>.localhost}. */
  public String url(String name, String path) {
    return "http://" + name + ".localhost:" + port() + path;
  }

  /** Serves HTML in which {@code {PORT}} stands for the port. Returns its URL. */
  @CanIgnoreReturnValue
  public String page(String path, String html) {
    return on(path, Answer.html(html.replace("{PORT}", String.valueOf(port()))));
  }

  /** Serves a module, bundled with the test packages that it imports. It may use JSX. */
  @CanIgnoreReturnValue
  public String bundle(String path, String source) {
    return on(path, Answer.text("text/javascript", Programs.bundle(source)));
  }

  @CanIgnoreReturnValue
  public String on(String path, Answer answer) {
    return on(path, visit -> answer);
  }

  @CanIgnoreReturnValue
  public String on(String path, Function<Visit, Answer> answers) {
    return onRaw(
        path,
        LoopbackServer.answering(
            visit -> {
              visits.add(visit);
              return answers.apply(visit);
            }));
  }

  /** For a stream, a dropped connection or a request that is never answered. */
  @CanIgnoreReturnValue
  public String onRaw(String path, Request.Handler handler) {
    routes.put(path, handler);
    return url(path);
  }

  /** A WebSocket that answers each text message with any number of others. */
  @CanIgnoreReturnValue
  public String webSocket(String path, Function<String, List<String>> replies) {
    onRaw(
        path,
        (request, response, callback) ->
            ServerWebSocketContainer.get(request.getContext())
                .upgrade((in, out, done) -> new Replier(replies), request, response, callback));
    return url(path).replaceFirst("http", "ws");
  }

  /** The requests so far for a path that was given to {@link #on} or {@link #page}. */
  public List<Visit> visits(String path) {
    return visits.stream().filter(visit -> visit.path().equals(path)).toList();
  }

  /** The values reported so far under a key, in order. */
  public List<JsonNode> reports(String key) {
    return visits("/_report").stream()
        .map(Visit::json)
        .filter(report -> report.path("key").asText().equals(key))
        .sorted(Comparator.comparingDouble(report -> report.path("order").asDouble()))
        .map(report -> report.path("value"))
        .toList();
  }

  /** Waits for a report under this key, and returns the latest value. */
  @CanIgnoreReturnValue
  public JsonNode expect(String key) {
    Eventually.holds("the page reports " + key, () -> !reports(key).isEmpty());
    List<JsonNode> values = reports(key);
    return values.get(values.size() - 1);
  }

  /** Waits until the latest value under this key is this one. */
  public void expect(String key, Object value) {
    expect(key);
    Eventually.passes(
        () -> assertThat(Json.write(expect(key))).as(key).isEqualTo(Json.write(value)));
  }

  /** Asserts that these values, and no more, are reported under this key. */
  public void expectExactly(String key, Object... values) {
    Eventually.passes(
        () -> assertThat(reports(key)).as(key).hasSizeGreaterThanOrEqualTo(values.length));
    Io.run(() -> Thread.sleep(IN_FLIGHT.toMillis()));
    assertThat(Json.write(reports(key))).as(key).isEqualTo(Json.write(values));
  }

  public void never(String key) {
    expectExactly(key);
  }

  /** Lets the page's {@code when(cue, fn)} run, and waits until it has. */
  public void cue(String cue) {
    cueWithoutWaiting(cue);
    expect("done:" + cue);
  }

  /** For a function that navigates, shows a dialog or never returns. */
  public void cueWithoutWaiting(String cue) {
    given(cue).complete(null);
  }

  /** Lets the server wait for a cue too. */
  public void whenCued(String cue, Runnable action) {
    var unused = given(cue).thenRun(action);
  }

  @Override
  public void close() {
    server.close();
  }

  private CompletableFuture<Void> given(String cue) {
    return cues.computeIfAbsent(cue, name -> new CompletableFuture<>());
  }

  private boolean answerOnCue(Request request, Response response, Callback callback)
      throws IOException {
    var unused = given(Visit.of(request).parameter("name")).thenRun(callback::succeeded);
    return true;
  }

  private boolean route(Request request, Response response, Callback callback) throws Exception {
    return routes
        .getOrDefault(
            request.getHttpURI().getDecodedPath(), LoopbackServer.answering(TestSite::library))
        .handle(request, response, callback);
  }

  private static Answer library(Visit visit) {
    return visit.path().startsWith("/lib/")
        ? Answer.file(Programs.JS.resolve(visit.path().replaceFirst("/lib", "node_modules")))
        : Answer.notFound();
  }

  /** Public because Jetty finds its methods by reflection. */
  public static final class Replier extends Session.Listener.AbstractAutoDemanding {
    private final Function<String, List<String>> replies;

    private Replier(Function<String, List<String>> replies) {
      this.replies = replies;
    }

    @Override
    public void onWebSocketText(String message) {
      for (String reply : replies.apply(message)) {
        getSession().sendText(reply, org.eclipse.jetty.websocket.api.Callback.NOOP);
      }
    }

    @Override
    public void onWebSocketError(Throwable cause) {
      // Closing a tab drops its sockets.
    }
  }
}
