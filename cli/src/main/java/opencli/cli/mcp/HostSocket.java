package opencli.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import opencli.cli.client.Client;
import opencli.cli.hosts.Address;
import opencli.cli.hosts.HostLink;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.progress.Subscription;
import opencli.host.server.ServerError;
import org.jspecify.annotations.Nullable;

/** A WebSocket to one host, shared by all the calls that go there. */
final class HostSocket implements WebSocket.Listener {
  private static final Duration HANDSHAKE = Duration.ofSeconds(5);

  private record Running(ToolCall call, CompletableFuture<Reply> reply) {}

  private final Address address;
  private final Map<Long, Running> running = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();
  private final StringBuilder partial = new StringBuilder();
  private final CompletableFuture<WebSocket> socket = new CompletableFuture<>();
  private volatile boolean closed;

  private HostSocket(Address address) {
    this.address = address;
  }

  /** Empty unless a host is there. The token goes only to one that has proved itself. */
  static Optional<HostSocket> open(HttpClient http, Address address) {
    if (!HostLink.isHost(address)) {
      return Optional.empty();
    }
    HostSocket host = new HostSocket(address);
    return http.newWebSocketBuilder()
        .header("Authorization", "Bearer " + address.secrets().token())
        .connectTimeout(HANDSHAKE)
        .buildAsync(address.uri("ws", "/ws"), host)
        .thenApply(host.socket::complete)
        .handle((opened, error) -> Optional.of(host).filter(unused -> error == null))
        .join();
  }

  boolean isClosed() {
    return closed;
  }

  /** A command's error comes back as a reply with its exit status. */
  Reply run(ToolCall call) {
    long id = ids.incrementAndGet();
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    running.put(id, new Running(call, reply));
    send(
        Fields.of("id", id)
            .and("argv", call.input().words())
            .and("stdin", call.input().stdin())
            .and("cwd", call.surroundings().folder())
            .and("env", call.surroundings().variables())
            .and("remote", address.remote())
            .and("writeFiles", call.allowsWritingFiles()));
    Runnable cancel = () -> send(Fields.of("id", id).and("cancel", true));
    try (Subscription cancelling = call.cancellation().onCancel(cancel)) {
      return reply.join();
    } finally {
      running.remove(id);
    }
  }

  @Override
  public @Nullable CompletableFuture<?> onText(WebSocket from, CharSequence part, boolean last) {
    partial.append(part);
    if (last) {
      try {
        take(Json.MAPPER.readTree(partial.toString()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      partial.setLength(0);
      partial.trimToSize();
    }
    from.request(1);
    return null;
  }

  @Override
  public @Nullable CompletableFuture<?> onClose(WebSocket from, int code, String reason) {
    lose();
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    lose();
  }

  private void take(JsonNode message) throws IOException {
    Running command = running.get(message.path("id").asLong());
    if (command == null) {
      return;
    }
    if (message.has("exit")) {
      Object value =
          message.has("error") ? Fields.of("error", message.get("error")) : message.path("result");
      command
          .reply()
          .complete(
              new Reply(value, message.path("text").textValue(), message.path("exit").asInt()));
    } else if (message.has("line")) {
      command.call().emit(message.path("line"));
    } else if (message.has("warning")) {
      command.call().warn(message.path("warning").asText());
    } else if (message.has("status")) {
      command.call().status(message.path("status").asText());
    } else {
      send(Fields.of("id", message.path("id")).andAll(serveFile(command.call(), message)));
    }
  }

  private static Fields serveFile(ToolCall call, JsonNode question) throws IOException {
    try {
      if (question.has("read")) {
        return Fields.of("answer", call.files().read(question.path("read").asText()));
      }
      if (!call.allowsWritingFiles()) {
        throw new Failure(ServerError.PATH_NOT_NAMED, "A read-only tool writes no file.");
      }
      String path =
          call.files()
              .write(question.path("write").asText(), question.path("content").binaryValue());
      return Fields.of("answer", path.getBytes(UTF_8));
    } catch (Failure refusal) {
      return Fields.of("error", refusal.toFields());
    }
  }

  /** One at a time, as the JDK requires. */
  private synchronized void send(Fields message) {
    if (closed
        || socket
            .join()
            .sendText(Json.write(message), true)
            .handle((sent, error) -> error != null)
            .join()) {
      lose();
    }
  }

  private void lose() {
    closed = true;
    running
        .values()
        .forEach(command -> command.reply().completeExceptionally(Client.resultUnknown()));
  }
}
