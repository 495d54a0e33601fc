package opencli.host.port;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;

/**
 * Calls to the extension and events from it.
 *
 * <p>Listeners run on the reading thread, so that a caller who gets a reply has also seen every
 * event sent before it. They may send, but must never wait.
 */
public final class ExtensionPort {
  private static final Logger LOG = Logger.getLogger(ExtensionPort.class.getName());

  private final Transport transport;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
  private final Listeners<JsonNode> listeners = new Listeners<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();

  private record Request(long id, String name, Object params) {}

  public ExtensionPort(Transport transport) {
    this.transport = transport;
  }

  public void open() {
    Thread reader = new Thread(this::readUntilClosed, "native-port");
    reader.setDaemon(true);
    reader.start();
  }

  public CompletableFuture<Void> closed() {
    return closed;
  }

  @CanIgnoreReturnValue
  public <R> CompletableFuture<R> send(ExtensionCall<R> call, Object params) {
    long id = ids.incrementAndGet();
    CompletableFuture<JsonNode> reply = new CompletableFuture<>();
    CompletableFuture<R> bound = reply.thenApply(result -> Json.bind(result, call.result()));
    pending.put(id, reply);
    try {
      transport.send(Json.MAPPER.writeValueAsBytes(new Request(id, call.name(), params)));
    } catch (IOException e) {
      LOG.log(Level.FINE, "Cannot send " + call.name(), e);
      fail(id);
    }
    if (closed.isDone()) {
      fail(id);
    }
    return bound;
  }

  @CanIgnoreReturnValue
  public <R> R call(Progress progress, ExtensionCall<R> call, Object params) {
    return progress.await(send(call, params));
  }

  @CanIgnoreReturnValue
  public <E> Subscription on(ExtensionEvent<E> event, Consumer<E> listener) {
    return listeners.add(
        event.name(), payload -> listener.accept(Json.bind(payload, event.payload())));
  }

  private void readUntilClosed() {
    try {
      for (var message = transport.receive(); message.isPresent(); message = transport.receive()) {
        deliver(Json.MAPPER.readTree(message.get()));
      }
    } catch (IOException e) {
      LOG.log(Level.WARNING, "The native port broke", e);
    } finally {
      closed.complete(null);
      pending.keySet().forEach(this::fail);
    }
  }

  private void deliver(JsonNode message) {
    if (message.has("event")) {
      listeners.deliver(message.path("event").asText(), message.path("params"));
      return;
    }
    CompletableFuture<JsonNode> reply = pending.remove(message.path("id").asLong());
    if (reply == null) {
      return;
    }
    if (message.has("error")) {
      reply.completeExceptionally(ChromeError.interpret(message.path("error").asText()));
    } else {
      reply.complete(message.path("result"));
    }
  }

  private void fail(long id) {
    CompletableFuture<JsonNode> reply = pending.remove(id);
    if (reply != null) {
      reply.completeExceptionally(
          new Failure(CommonError.EXTENSION_NOT_CONNECTED, "The browser is not connected.")
              .hint(Hint.opencli("doctor")));
    }
  }
}
