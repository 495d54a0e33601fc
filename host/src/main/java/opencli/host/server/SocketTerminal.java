package opencli.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Subscription;

/** The terminal of a caller at the other end of a connection. */
final class SocketTerminal implements Terminal {
  /** Bash reads a byte at a time. Past this, starting {@code head} is quicker. */
  private static final int MOST_IN_A_FRAME = 2048;

  private final Duplex duplex;
  private final TerminalRequest request;
  private final Cancellation cancellation = new Cancellation();
  private final Questions questions = new Questions();
  private final Cancellation hangUp = new Cancellation();

  SocketTerminal(Duplex duplex, TerminalRequest request) {
    this.duplex = duplex;
    this.request = request;
  }

  /** Takes the caller's answers until it hangs up, which cancels the command. */
  void listen(Frames frames) throws IOException {
    try {
      takeAnswers(frames);
    } catch (Frames.TooLong e) {
      questions.fail(Limits.exceeded("The caller's input", Limits.CONTENT_BYTES));
      duplex.input().transferTo(OutputStream.nullOutputStream());
    } finally {
      cancellation.cancel();
      hangUp.cancel();
    }
  }

  private void takeAnswers(Frames frames) throws IOException {
    while (true) {
      Frames.Frame frame = frames.next(Limits.ENCODED_BYTES);
      if (frame.kind() == Frames.ANSWER) {
        questions.answer(frame.text());
      } else if (frame.kind() == Frames.CANCEL) {
        // On another thread, since output may be waiting for an answer that this one must read.
        duplex.execute(this::cancel);
      } else {
        String[] refusal = frame.text().split(" ", 2);
        questions.refuse(refusal[0], refusal[refusal.length - 1]);
      }
    }
  }

  private void cancel() {
    send(Frames.CANCEL, "");
    cancellation.cancel();
  }

  void end(Outcome outcome) {
    if (outcome instanceof Outcome.Exit exit) {
      send(Frames.EXIT, Integer.toString(exit.status()));
    } else if (outcome instanceof Outcome.Redirect redirect) {
      send(Frames.REDIRECT, redirect.profile());
    } else {
      send(Frames.HAND_BACK, "");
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
  public boolean showsOut() {
    return request.marks().contains(Frames.OUT_IS_SHOWN);
  }

  @Override
  public boolean showsErr() {
    return request.marks().contains(Frames.ERR_IS_SHOWN);
  }

  @Override
  public synchronized void out(String text) {
    if (text.length() <= MOST_IN_A_FRAME) {
      send(Frames.OUT, text);
      return;
    }
    byte[] bytes = text.getBytes(UTF_8);
    CompletableFuture<byte[]> copied = ask(Frames.BULK_OUT, Integer.toString(bytes.length));
    write(bytes);
    // Some versions of head read ahead, and would swallow a frame that was sent too soon.
    try (Subscription gone = hangUp.onCancel(() -> copied.complete(new byte[0]))) {
      copied.exceptionally(refused -> new byte[0]).join();
    }
  }

  @Override
  public void err(String text) {
    send(Frames.ERR, text);
  }

  @Override
  public CompletableFuture<byte[]> readStdin() {
    return ask(Frames.READ_STDIN, "");
  }

  @Override
  public CompletableFuture<byte[]> readFile(String path) {
    return ask(Frames.READ_FILE, path);
  }

  @Override
  public CompletableFuture<byte[]> writeFile(String path, byte[] content) {
    return ask(Frames.WRITE_FILE, Base64.getEncoder().encodeToString(content) + " " + path);
  }

  private synchronized CompletableFuture<byte[]> ask(char kind, String text) {
    return questions.ask(() -> send(kind, text));
  }

  private synchronized void send(char kind, String text) {
    // A path from a batch line can hold a NUL, which would start a frame of its own.
    write(Frames.encode(kind, text.replace('\0', '\uFFFD')));
  }

  private void write(byte[] bytes) {
    try {
      duplex.write(bytes);
    } catch (IOException e) {
      cancellation.cancel();
    }
  }
}
