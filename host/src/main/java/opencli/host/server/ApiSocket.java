package opencli.host.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;

/** One WebSocket, on which any number of commands run at once. Public for Jetty to call. */
public final class ApiSocket extends Session.Listener.AbstractAutoDemanding {
  private final Frontend frontend;
  private final Executor executor;
  private final Map<JsonNode, ApiCall> running = new ConcurrentHashMap<>();

  ApiSocket(Frontend frontend, Executor executor) {
    this.frontend = frontend;
    this.executor = executor;
  }

  @Override
  public void onWebSocketText(String text) {
    try {
      take(ApiMessage.parse(text));
    } catch (Failure malformed) {
      send(ApiCall.failed(null, malformed));
    }
  }

  @Override
  public void onWebSocketClose(int code, String reason, Callback callback) {
    running.values().forEach(call -> call.cancellation().cancel());
    callback.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    // A caller that dropped the connection is no fault, and the close follows.
  }

  private void take(ApiMessage message) {
    JsonNode id = message.id();
    if (id == null || !(id.isTextual() || id.isNumber())) {
      throw ApiMessage.malformed("it needs an id, a string or a number");
    }
    if (message.cancel() != null || message.answer() != null || message.error() != null) {
      Optional.ofNullable(running.get(id)).ifPresent(call -> call.follow(message));
      return;
    }
    ApiCall call = new ApiCall(message, true, this::send);
    if (running.putIfAbsent(id, call) != null) {
      throw ApiMessage.malformed("a command with the id " + id + " is still running");
    }
    executor.execute(
        () -> {
          Fields last = call.run(frontend);
          running.remove(id);
          send(last);
        });
  }

  /** Waits for the write, so that a stream goes no faster than its reader. */
  private void send(Fields message) {
    Session session = getSession();
    if (session != null) {
      Callback.Completable.with(sent -> session.sendText(Json.write(message), sent))
          // The close that follows a failed write cancels what is running.
          .exceptionally(gone -> null)
          .join();
    }
  }
}
