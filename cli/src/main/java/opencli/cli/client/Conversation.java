package opencli.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import opencli.cli.hosts.Address;
import opencli.cli.hosts.HostLink;
import opencli.host.failure.Failure;
import opencli.host.server.Frames;
import opencli.host.server.Outcome;
import org.jspecify.annotations.Nullable;

/** One command line, carried to a host and back. This is what the launcher does, in Java. */
final class Conversation {
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final CountDownLatch over = new CountDownLatch(1);
  private final HostLink link;
  private final ProcessTerminal terminal;
  private final List<String> words;
  private @Nullable NamedFiles files;

  Conversation(HostLink link, ProcessTerminal terminal, List<String> words) {
    this.link = link;
    this.terminal = terminal;
    this.words = words;
  }

  /** {@code overrides} replace variables of this process. */
  Outcome hold(Address address, Map<String, String> overrides) {
    try (link) {
      link.send(request(address, overrides));
      Runtime.getRuntime().addShutdownHook(new Interruption());
      return follow();
    } catch (IOException e) {
      throw Client.resultUnknown();
    } finally {
      over.countDown();
    }
  }

  /** On Ctrl-C the command gets a moment to say what it had done. */
  private final class Interruption extends Thread {
    @Override
    public void run() {
      if (over.getCount() > 0) {
        sendQuietly(Frames.encode(Frames.CANCEL, ""));
        var unused = Uninterruptibles.awaitUninterruptibly(over, LAST_WORDS);
      }
    }
  }

  private byte[] request(Address address, Map<String, String> overrides) {
    Map<String, String> variables = new HashMap<>(terminal.surroundings().variables());
    variables.putAll(overrides);
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    request.writeBytes(Frames.encode(Frames.TOKEN, address.secrets().token()));
    request.writeBytes(Frames.encode(Frames.FOLDER, terminal.surroundings().folder()));
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      request.writeBytes(
          Frames.encode(Frames.VARIABLE, String.join("=", variable.getKey(), variable.getValue())));
    }
    for (String word : words) {
      request.writeBytes(Frames.encode(Frames.WORD, word));
    }
    request.writeBytes(
        Frames.encode(Frames.RUN, terminal.marks().concat(address.remote() ? Frames.REMOTE : "")));
    return request.toByteArray();
  }

  private Outcome follow() throws IOException {
    while (true) {
      Frames.Frame frame = link.frames().next(Integer.MAX_VALUE);
      switch (frame.kind()) {
        case Frames.OUT -> terminal.out(frame.text());
        case Frames.ERR -> terminal.err(frame.text());
        case Frames.BULK_OUT -> {
          link.frames().copy(Long.parseLong(frame.text()), terminal.stdout());
          link.send(Frames.encode(Frames.ANSWER, ""));
        }
        case Frames.CANCEL -> {}
        case Frames.EXIT -> {
          return new Outcome.Exit(Integer.parseInt(frame.text()));
        }
        case Frames.REDIRECT -> {
          return new Outcome.Redirect(frame.text());
        }
        case Frames.HAND_BACK -> {
          return new Outcome.HandBack();
        }
        default -> answer(frame);
      }
    }
  }

  /** In the background, so that the host's deadline also ends a wait for input. */
  private void answer(Frames.Frame question) {
    if (files == null) {
      files = new NamedFiles(terminal.surroundings(), words);
    }
    NamedFiles named = files;
    CompletableFuture<byte[]> answer =
        question.kind() == Frames.READ_STDIN
            ? terminal
                .readStdin()
                .whenComplete((input, error) -> Optional.ofNullable(input).ifPresent(named::sent))
            : CompletableFuture.supplyAsync(() -> serveFile(named, question));
    var unused = answer.handle(Conversation::toFrame).thenAccept(this::sendQuietly);
  }

  private static byte[] serveFile(NamedFiles files, Frames.Frame question) {
    if (question.kind() == Frames.READ_FILE) {
      return files.read(question.text());
    }
    String[] contentAndPath = question.text().split(" ", 2);
    return files
        .write(contentAndPath[1], Base64.getDecoder().decode(contentAndPath[0]))
        .getBytes(UTF_8);
  }

  private static byte[] toFrame(byte[] content, @Nullable Throwable error) {
    if (error == null) {
      return Frames.encode(Frames.ANSWER, Base64.getEncoder().encodeToString(content));
    }
    Failure failure = Failure.from(error);
    return Frames.encode(Frames.REFUSAL, failure.code().code() + " " + failure.message());
  }

  private void sendQuietly(byte[] frame) {
    try {
      link.send(frame);
    } catch (IOException e) {
      // The thread that reads the connection reports its end.
    }
  }
}
