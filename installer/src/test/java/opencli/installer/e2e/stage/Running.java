package opencli.installer.e2e.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import opencli.host.failure.Hint;

/** A process whose output is being collected. */
public final class Running implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final List<String> command;
  private final Process process;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final CompletableFuture<Void> drained;

  Running(ProcessBuilder builder, String stdin) {
    command = builder.command();
    process = Io.get(builder::start);
    drained =
        CompletableFuture.allOf(
            inBackground(() -> process.getInputStream().transferTo(out)),
            inBackground(() -> process.getErrorStream().transferTo(err)));
    // A program may end without reading its input, so this is not awaited.
    var unused =
        inBackground(
            () -> {
              try (OutputStream input = process.getOutputStream()) {
                input.write(stdin.getBytes(UTF_8));
              }
            });
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** What it has printed so far. */
  public String out() {
    return out.toString(UTF_8);
  }

  public String err() {
    return err.toString(UTF_8);
  }

  public void awaitOutput(String text) {
    Eventually.passes(() -> assertThat(out() + err()).contains(text));
  }

  /** Ctrl-C, which a terminal sends to the children too. */
  public void interrupt() {
    List<String> kill = new ArrayList<>(List.of("kill", "-INT", String.valueOf(process.pid())));
    process.descendants().forEach(child -> kill.add(String.valueOf(child.pid())));
    Io.get(() -> new ProcessBuilder(kill).start().waitFor());
  }

  @CanIgnoreReturnValue
  public Finished finish() {
    return finish(LIMIT);
  }

  @CanIgnoreReturnValue
  public Finished finish(Duration limit) {
    if (!Io.get(() -> process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS))) {
      close();
      throw new AssertionError("Hung: " + Hint.join(command) + "\n" + out());
    }
    Io.get(() -> drained.get(limit.toMillis(), TimeUnit.MILLISECONDS));
    return new Finished(Hint.join(command), process.exitValue(), out(), err());
  }

  /** Ends it and its children. */
  @Override
  public void close() {
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    family.forEach(ProcessHandle::destroy);
    Io.get(() -> process.waitFor(5, TimeUnit.SECONDS));
    family.forEach(ProcessHandle::destroyForcibly);
  }

  private static CompletableFuture<Void> inBackground(Io.Work work) {
    return CompletableFuture.runAsync(() -> Io.run(work), task -> new Thread(task).start());
  }
}
