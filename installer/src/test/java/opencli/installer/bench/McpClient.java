package opencli.installer.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.BufferedReader;
import java.util.List;
import java.util.Map;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Terminal;

/** Just enough of an MCP client to time a call. */
final class McpClient implements AutoCloseable {
  private final Process server;
  private final BufferedReader replies;
  private int lastId;

  McpClient(Terminal opencli) {
    server =
        Io.get(() -> opencli.builder("mcp").redirectError(ProcessBuilder.Redirect.DISCARD).start());
    replies = server.inputReader(UTF_8);
    request(
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-06-18",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "bench", "version", "1")));
    send(Fields.of("method", "notifications/initialized"));
  }

  void call(String command, List<String> args) {
    JsonNode reply =
        request(
            "tools/call",
            Map.of(
                "name",
                "browser_act",
                "arguments",
                Map.of("session", "bench", "command", command, "args", args)));
    assertThat(reply.at("/result/isError").asBoolean(true)).as("%s: %s", command, reply).isFalse();
  }

  @Override
  public void close() {
    server.destroy();
  }

  @CanIgnoreReturnValue
  private JsonNode request(String method, Object params) {
    send(Fields.of("id", ++lastId).and("method", method).and("params", params));
    return Io.get(() -> Json.MAPPER.readTree(replies.readLine()));
  }

  private void send(Fields message) {
    Io.run(
        () -> {
          server
              .getOutputStream()
              .write((Json.write(message.and("jsonrpc", "2.0")) + "\n").getBytes(UTF_8));
          server.getOutputStream().flush();
        });
  }
}
