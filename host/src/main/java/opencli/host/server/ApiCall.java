package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.progress.Cancellation;
import org.jspecify.annotations.Nullable;

/** One command of a program, which is told about it in JSON messages. */
final class ApiCall implements Peer, PeerCaller.Audience {
  private final ApiMessage request;
  private final Consumer<Fields> sender;
  private final Cancellation cancellation = new Cancellation();
  private final Questions questions = new Questions();
  private final boolean canAnswer;

  ApiCall(ApiMessage request, boolean canAnswer, Consumer<Fields> sender) {
    this.request = request;
    this.canAnswer = canAnswer;
    this.sender = sender;
  }

  /** Runs the command and returns its last message. */
  Fields run(Frontend frontend) {
    try {
      Reply reply = frontend.answer(request.words(), this, this);
      return Fields.of("id", request.id())
          .and("result", Json.tree(reply.value()))
          .and("text", reply.text())
          .and("exit", reply.exitStatus());
    } catch (RuntimeException e) {
      return failed(request.id(), Failure.from(e));
    }
  }

  static Fields failed(@Nullable JsonNode id, Failure failure) {
    return Fields.of("id", id)
        .and("error", failure.toFields())
        .and("exit", failure.code().exitStatus());
  }

  /** Takes a later message with this command's id. */
  void follow(ApiMessage message) {
    if (message.answer() != null) {
      questions.answer(message.answer());
    } else if (message.error() != null) {
      questions.refuse(
          String.valueOf(message.error().code()), String.valueOf(message.error().message()));
    } else if (Boolean.TRUE.equals(message.cancel())) {
      cancellation.cancel();
    }
  }

  @Override
  public Surroundings surroundings() {
    return request.surroundings();
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }

  @Override
  public boolean allowsWritingFiles() {
    return !Boolean.FALSE.equals(request.writeFiles());
  }

  @Override
  public CompletableFuture<byte[]> readStdin() {
    byte[] stdin = Objects.requireNonNullElse(request.stdin(), "").getBytes(UTF_8);
    return CompletableFuture.completedFuture(Limits.checkContent(stdin, "Standard input"));
  }

  @Override
  public CompletableFuture<byte[]> readFile(String path) {
    return ask(Fields.of("read", path));
  }

  @Override
  public CompletableFuture<byte[]> writeFile(String path, byte[] content) {
    return ask(Fields.of("write", path).and("content", content));
  }

  @Override
  public void emit(Object line) {
    send(Fields.of("line", line));
  }

  @Override
  public void status(String message) {
    send(Fields.of("status", message));
  }

  @Override
  public void warn(String message) {
    send(Fields.of("warning", message));
  }

  private CompletableFuture<byte[]> ask(Fields question) {
    if (!canAnswer || !surroundings().remote()) {
      throw new Failure(
          CommonError.FILE_ERROR,
          "Only the caller can open that path, and only a remote WebSocket caller is asked to.");
    }
    return questions.ask(() -> send(question));
  }

  private void send(Fields message) {
    try {
      sender.accept(Fields.of("id", request.id()).andAll(message));
    } catch (UncheckedIOException e) {
      cancellation.cancel();
    }
  }
}
