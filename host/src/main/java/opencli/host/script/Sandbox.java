package opencli.host.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Ascii;
import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import io.roastedroot.quickjs4j.core.Builtins;
import io.roastedroot.quickjs4j.core.Engine;
import io.roastedroot.quickjs4j.core.GuestException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import opencli.host.eval.EvalFeature;
import opencli.host.failure.Failure;
import opencli.host.progress.Progress;
import org.jspecify.annotations.Nullable;
import run.endive.runtime.ByteArrayMemory;
import run.endive.runtime.Memory;
import run.endive.runtime.TrapException;
import run.endive.runtime.WasmRuntimeException;
import run.endive.wasm.types.MemoryLimits;

/**
 * Runs one script in a QuickJS of its own. That is WebAssembly inside the JVM, and reaches only the
 * functions that it is given here. Nothing of it is loaded until the first script runs.
 */
final class Sandbox {
  private static final int MEMORY_MB = 64;
  private static final int PAGES_PER_MB = 16;
  private static final long STACK_BYTES = 64L << 20;
  private static final int MAX_LOG = 100_000;

  /** The engine turns our strings into bytes in the platform's charset. */
  private static final ObjectMapper ASCII =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private static final String API = resource("api.js");

  /**
   * @param value absent for {@code undefined}
   */
  record Outcome(@Nullable JsonNode value, @Nullable Thrown thrown) {}

  /**
   * @param failure the number of the command's failure that this error stands for
   */
  record Thrown(
      String message, @Nullable Integer failure, boolean unsupported, @Nullable Integer line) {}

  private final String script;
  private final UnaryOperator<String> commands;
  private final StringBuilder log = new StringBuilder();
  private @Nullable String finished;
  private @Nullable Memory memory;

  /**
   * @param commands takes a call and gives its answer, both as JSON
   */
  Sandbox(String script, UnaryOperator<String> commands) {
    this.script = script;
    this.commands = commands;
  }

  /** What the script has written to its console. */
  String log() {
    return log.toString();
  }

  /** Has stopped the script by the time that it returns or throws. */
  Outcome run(Progress progress) {
    CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    Thread thread =
        new Thread(
            null,
            () -> outcome.completeAsync(() -> execute(progress), Runnable::run),
            "run-code",
            STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      if (!progress.happens(outcome)) {
        progress.step("running the script");
        throw progress.timeout();
      }
      return progress.await(outcome);
    } finally {
      thread.interrupt();
      Uninterruptibles.joinUninterruptibly(thread);
    }
  }

  private Outcome execute(Progress progress) {
    try (Engine engine =
        Engine.builder()
            .withObjectMapper(ASCII)
            .addBuiltins(host(progress))
            .withMemoryFactory(this::newMemory)
            .build()) {
      engine.exec(engine.compile(API));
    } catch (GuestException | WasmRuntimeException | TrapException | StackOverflowError e) {
      // QuickJS does not guard its stack under WebAssembly, so running out of it is a trap.
      throw stopped("The script's calls are nested too deeply.");
    }
    String json = finished;
    if (json == null) {
      throw stopped("The script awaits a promise that nothing will ever settle.");
    }
    Outcome outcome = ScriptCalls.read(json, Outcome.class);
    if (outcome.thrown() != null
        && (isFull() || outcome.thrown().message().equals("InternalError: out of memory"))) {
      throw outOfMemory();
    }
    return outcome;
  }

  private Memory newMemory(MemoryLimits wanted) {
    memory = new ByteArrayMemory(new MemoryLimits(wanted.initialPages(), MEMORY_MB * PAGES_PER_MB));
    return memory;
  }

  /** With no room for an error, the engine throws null, traps or just stops. */
  private boolean isFull() {
    return memory != null && memory.pages() >= (MEMORY_MB - 1) * PAGES_PER_MB;
  }

  private Failure stopped(String reason) {
    return isFull() ? outOfMemory() : new Failure(EvalFeature.EvalError.SCRIPT_ERROR, reason);
  }

  private static Failure outOfMemory() {
    return new Failure(
        ScriptError.SCRIPT_OUT_OF_MEMORY, "The script needs more than " + MEMORY_MB + " MB.");
  }

  private Builtins host(Progress progress) {
    return Builtins.builder("host")
        .addVoidToString("script", () -> script)
        .addStringToString("run", commands)
        .addIntToVoid("pause", millis -> progress.pause(Duration.ofMillis(millis)))
        .addStringToVoid("log", this::append)
        .addStringToVoid("finish", json -> finished = json)
        .build();
  }

  private void append(String line) {
    int room = MAX_LOG - log.length();
    if (room > 0) {
      log.append(
          line.length() < room - 1
              ? line + "\n"
              : Ascii.truncate(line, room, "") + "\n… the rest of the console is left out\n");
    }
  }

  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(Sandbox.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
