package opencli.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import opencli.host.progress.Progress;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * MCP's lines on a pair of streams. The SDK's own stdio transport ignores cancellation, ends at the
 * first malformed line and does not tell when its input has closed.
 */
final class StdioTransport implements McpServerTransportProvider, McpServerTransport {
  /** Lets a script that piped its requests in still get the replies. */
  private static final Duration LAST_REPLIES = Duration.ofSeconds(5);

  private final McpJsonMapper json;
  private final OutputStream out;
  private final Map<Object, CompletableFuture<Void>> requests = new ConcurrentHashMap<>();
  private @Nullable McpServerSession session;

  StdioTransport(McpJsonMapper json, OutputStream out) {
    this.json = json;
    this.out = out;
  }

  /** Returns when the input has ended. */
  void serve(InputStream in) {
    new BufferedReader(new InputStreamReader(in, UTF_8))
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(this::take);
    Progress.unattended(LAST_REPLIES)
        .happens(CompletableFuture.allOf(requests.values().toArray(CompletableFuture<?>[]::new)));
  }

  private void take(String line) {
    McpSchema.JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(json, line);
    } catch (IOException | RuntimeException e) {
      write(
          """
          {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Not a JSON-RPC message"}}""");
      return;
    }
    if (message instanceof McpSchema.JSONRPCNotification notice
        && notice.method().equals("notifications/cancelled")) {
      Optional.ofNullable(
              notice.params() instanceof Map<?, ?> params ? params.get("requestId") : null)
          .map(requests::get)
          .ifPresent(request -> request.cancel(true));
      return;
    }
    CompletableFuture<Void> handled = requireNonNull(session).handle(message).toFuture();
    if (message instanceof McpSchema.JSONRPCRequest request) {
      requests.put(request.id(), handled);
      var unused = handled.whenComplete((done, error) -> requests.remove(request.id(), handled));
    }
  }

  private synchronized void write(String line) {
    try {
      out.write((line + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      // The client has gone, and the end of its input follows.
    }
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.fromCallable(() -> json.writeValueAsString(message)).doOnNext(this::write).then();
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(this);
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return json.convertValue(data, type);
  }

  @Override
  public List<String> protocolVersions() {
    return McpServerTransportProvider.super.protocolVersions();
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  @Override
  public void close() {}
}
