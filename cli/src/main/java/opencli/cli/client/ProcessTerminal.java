package opencli.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.progress.Cancellation;
import opencli.host.server.Disk;
import opencli.host.server.Frames;
import opencli.host.server.Limits;
import opencli.host.server.Surroundings;
import opencli.host.server.Terminal;

/** The streams and the disk of this process. */
public final class ProcessTerminal implements Terminal {
  /** Standard output could not be written, so there is no point in going on. */
  static final class OutputClosed extends Error {
    private static final long serialVersionUID = 1;

    OutputClosed(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private final Surroundings surroundings;
  private final Cancellation cancellation = new Cancellation();
  private final OutputStream stdout = new Stdout();
  private final String marks;

  @SuppressWarnings("SystemConsoleNull") // client.jvm keeps it so.
  ProcessTerminal(Map<String, String> environment) {
    surroundings = Surroundings.ofThisProcess(environment);
    // Java cannot tell which of its streams is a terminal, so the launcher says.
    String shown = System.getProperty("opencli.shown");
    marks =
        shown != null
            ? shown
            : System.console() != null ? Frames.OUT_IS_SHOWN + Frames.ERR_IS_SHOWN : "";
  }

  String marks() {
    return marks;
  }

  OutputStream stdout() {
    return stdout;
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
  public boolean showsOut() {
    return marks.contains(Frames.OUT_IS_SHOWN);
  }

  @Override
  public boolean showsErr() {
    return marks.contains(Frames.ERR_IS_SHOWN);
  }

  @Override
  public void out(String text) {
    try {
      stdout.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new OutputClosed(e);
    }
  }

  @Override
  public void err(String text) {
    System.err.writeBytes(text.getBytes(UTF_8));
    System.err.flush();
  }

  @Override
  public CompletableFuture<byte[]> readStdin() {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return Limits.readContent(System.in, "Standard input");
          } catch (IOException e) {
            throw new Failure(
                CommonError.FILE_ERROR, "Cannot read standard input: " + e.getMessage());
          }
        });
  }

  @Override
  public CompletableFuture<byte[]> readFile(String path) {
    return CompletableFuture.supplyAsync(() -> Disk.readAnyKind(Path.of(path)));
  }

  @Override
  public CompletableFuture<byte[]> writeFile(String path, byte[] content) {
    return CompletableFuture.completedFuture(
        new Disk(surroundings).write(path, content).getBytes(UTF_8));
  }

  /** Unlike {@code System.out}, this notices a closed pipe. */
  private static final class Stdout extends OutputStream {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        throw new OutputClosed(e);
      }
    }
  }
}
