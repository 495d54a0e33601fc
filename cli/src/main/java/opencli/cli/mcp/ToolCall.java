package opencli.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import opencli.cli.client.NamedFiles;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.progress.Cancellation;
import opencli.host.server.Peer;
import opencli.host.server.PeerCaller;
import opencli.host.server.Surroundings;

/** One use of a tool: the caller of its command, and the collector of what that says. */
final class ToolCall implements Peer, PeerCaller.Audience {
  private static final int MOST_STREAMED_CHARS = 100_000;

  /** By how their base64 starts. */
  private static final Map<String, String> IMAGE_TYPES =
      Map.of("iVBORw0KGgo", "image/png", "/9j/", "image/jpeg", "UklGR", "image/webp");

  private final Tool tool;
  private final ToolInput input;
  private final Surroundings surroundings;
  private final Cancellation cancellation;
  private final Consumer<String> progress;
  private final NamedFiles files;
  private final StringBuilder streamed = new StringBuilder();
  private int linesLeftOut;

  ToolCall(
      Tool tool,
      ToolInput input,
      Surroundings surroundings,
      Cancellation cancellation,
      Consumer<String> progress) {
    this.tool = tool;
    this.input = input;
    this.surroundings = surroundings;
    this.cancellation = cancellation;
    this.progress = progress;
    files = new NamedFiles(surroundings, input.words());
    files.sent(input.stdin().getBytes(UTF_8));
  }

  ToolInput input() {
    return input;
  }

  NamedFiles files() {
    return files;
  }

  static McpSchema.CallToolResult refused(Failure failure) {
    return McpSchema.CallToolResult.builder()
        .addTextContent(Json.write(Fields.of("error", failure.toFields())))
        .isError(true)
        .build();
  }

  synchronized McpSchema.CallToolResult result(Reply reply, boolean mayBeImage) {
    McpSchema.CallToolResult.Builder result = McpSchema.CallToolResult.builder();
    if (!streamed.isEmpty()) {
      result.addTextContent(
          streamed + (linesLeftOut == 0 ? "" : "(" + linesLeftOut + " more lines were left out)"));
    }
    String text = reply.text() == null ? Json.write(reply.value()) : reply.text();
    Optional<String> imageType =
        IMAGE_TYPES.keySet().stream()
            .filter(start -> mayBeImage && text.startsWith(start))
            .findFirst()
            .map(IMAGE_TYPES::get);
    imageType.ifPresentOrElse(
        type -> result.addContent(McpSchema.ImageContent.builder(text.strip(), type).build()),
        () -> result.addTextContent(text));
    return result.isError(reply.exitStatus() != 0).build();
  }

  @Override
  public synchronized void emit(Object line) {
    String json = Json.write(line);
    if (streamed.length() < MOST_STREAMED_CHARS) {
      streamed.append(json).append('\n');
    } else {
      linesLeftOut++;
    }
    progress.accept(json);
  }

  @Override
  public void status(String message) {
    progress.accept(message);
  }

  @Override
  public void warn(String message) {
    emit(Fields.of("warning", message));
  }

  @Override
  public Surroundings surroundings() {
    return surroundings;
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }

  @Override
  public boolean allowsWritingFiles() {
    return !tool.readOnly();
  }

  @Override
  public CompletableFuture<byte[]> readStdin() {
    return CompletableFuture.completedFuture(input.stdin().getBytes(UTF_8));
  }

  @Override
  public CompletableFuture<byte[]> readFile(String path) {
    throw ownStream(path);
  }

  @Override
  public CompletableFuture<byte[]> writeFile(String path, byte[] content) {
    throw ownStream(path);
  }

  private static Failure ownStream(String path) {
    return new Failure(CommonError.NOT_A_FILE, path + " is a stream of the MCP server itself.");
  }
}
