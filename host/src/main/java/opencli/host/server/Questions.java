package opencli.host.server;

import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import opencli.host.failure.CommonError;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;

/** What one command has asked of its caller. Answers come in the order of the questions. */
final class Questions {
  private static final List<ErrorCode> REFUSALS =
      List.of(
          CommonError.FILE_NOT_FOUND,
          CommonError.NOT_A_FILE,
          CommonError.TOO_LARGE,
          ServerError.PATH_NOT_NAMED);

  private final Queue<CompletableFuture<byte[]>> open = new ConcurrentLinkedQueue<>();

  synchronized CompletableFuture<byte[]> ask(Runnable sendQuestion) {
    CompletableFuture<byte[]> answer = new CompletableFuture<>();
    open.add(answer);
    sendQuestion.run();
    return answer;
  }

  void answer(String base64) {
    try {
      byte[] content =
          Limits.checkContent(Base64.getMimeDecoder().decode(base64), "The caller's input");
      next().complete(content);
    } catch (IllegalArgumentException e) {
      fail(new Failure(CommonError.FILE_ERROR, "The caller's input could not be read to its end."));
    } catch (Failure tooLarge) {
      fail(tooLarge);
    }
  }

  void refuse(String code, String message) {
    ErrorCode known =
        REFUSALS.stream()
            .filter(each -> each.code().equals(code))
            .findFirst()
            .orElse(CommonError.FILE_ERROR);
    fail(new Failure(known, message));
  }

  void fail(Failure failure) {
    next().completeExceptionally(failure);
  }

  /** An answer that nobody asked for goes nowhere. */
  private CompletableFuture<byte[]> next() {
    return Objects.requireNonNullElseGet(open.poll(), CompletableFuture::new);
  }
}
