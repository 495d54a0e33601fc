package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import opencli.host.failure.CommonError;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.profile.Secrets;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Lets in this user's programs and nobody else, and gives each request to its part. */
final class Routes extends Handler.Abstract {
  /** Any port, since a tunnel has one of its own. A rebound DNS name is none of these. */
  private static final Pattern LOOPBACK =
      Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1\\])(:\\d+)?", Pattern.CASE_INSENSITIVE);

  private final Secrets secrets;
  private final Frontend frontend;
  private final HostServer.Control control;
  private final ServerWebSocketContainer webSockets;

  Routes(
      Secrets secrets,
      Frontend frontend,
      HostServer.Control control,
      ServerWebSocketContainer webSockets) {
    this.secrets = secrets;
    this.frontend = frontend;
    this.control = control;
    this.webSockets = webSockets;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    try {
      admit(request);
      route(request, response, callback);
    } catch (Failure failure) {
      response.setStatus(httpStatus(failure));
      if (failure.is(ServerError.UNAUTHORIZED)) {
        response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
      }
      respond(response, Fields.of("error", failure.toFields()), callback);
    }
    return true;
  }

  private void admit(Request request) {
    if (request.getHeaders().contains(HttpHeader.ORIGIN)
        || !LOOPBACK.matcher(header(request, HttpHeader.HOST)).matches()) {
      throw new Failure(ServerError.FORBIDDEN, "Only programs on this machine may call the host.");
    }
    boolean greets = Frames.PATH.equals(request.getHttpURI().getPath());
    String secret = greets ? secrets.greeting() : secrets.token();
    if (!Secrets.same("Bearer " + secret, header(request, HttpHeader.AUTHORIZATION))) {
      throw new Failure(ServerError.UNAUTHORIZED, "The token is missing or wrong.");
    }
  }

  private void route(Request request, Response response, Callback callback) throws IOException {
    switch (request.getMethod() + " " + request.getHttpURI().getPath()) {
      case "GET " + Frames.PATH ->
          new TerminalRoute(secrets, frontend).upgrade(request, response, callback);
      case "GET /ws" -> openWebSocket(request, response, callback);
      case "POST /command" -> runCommand(request, response, callback);
      case "GET /status" -> respond(response, control.status(), callback);
      case "POST /restart" -> leave(control::restart, response, callback);
      case "POST /stop" -> leave(control::stop, response, callback);
      default -> throw new Failure(ServerError.BAD_REQUEST, "There is no such method and path.");
    }
  }

  private void openWebSocket(Request request, Response response, Callback callback) {
    ApiSocket socket = new ApiSocket(frontend, request.getComponents().getExecutor());
    if (!webSockets.upgrade((asked, agreed, done) -> socket, request, response, callback)) {
      throw new Failure(ServerError.BAD_REQUEST, "/ws speaks only WebSocket.");
    }
  }

  private void runCommand(Request request, Response response, Callback callback)
      throws IOException {
    byte[] body = Limits.readContent(Content.Source.asInputStream(request), "The request");
    ApiMessage message = ApiMessage.parse(new String(body, UTF_8));
    // The command's own deadline applies instead.
    request.addIdleTimeoutListener(idle -> false);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/x-ndjson");
    ApiCall call = new ApiCall(message, false, line -> writeLine(response, line));
    Content.Sink.write(response, true, Json.write(call.run(frontend)) + "\n", callback);
  }

  private static void writeLine(Response response, Fields line) {
    try {
      Content.Sink.write(response, false, UTF_8.encode(Json.write(line) + "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void leave(Runnable how, Response response, Callback callback) {
    respond(response, control.status(), Callback.from(callback, how));
  }

  private static void respond(Response response, Object value, Callback callback) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    Content.Sink.write(response, true, Json.write(value) + "\n", callback);
  }

  private static int httpStatus(Failure failure) {
    return Map.<ErrorCode, Integer>of(
            ServerError.UNAUTHORIZED, HttpStatus.UNAUTHORIZED_401,
            ServerError.FORBIDDEN, HttpStatus.FORBIDDEN_403,
            CommonError.TOO_LARGE, HttpStatus.PAYLOAD_TOO_LARGE_413)
        .getOrDefault(failure.code(), HttpStatus.BAD_REQUEST_400);
  }

  private static String header(Request request, HttpHeader name) {
    return Objects.requireNonNullElse(request.getHeaders().get(name), "");
  }
}
