package opencli.installer.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Terminal;

/** Whole-process timing. */
final class Timing {
  private static final int WARM_UP = 2;

  private Timing() {}

  /** Runs a program with nothing between it and the clock. It must succeed. */
  @CanIgnoreReturnValue
  static String run(Terminal program, String... words) {
    return Io.get(
        () -> {
          Process process = program.builder(words).redirectErrorStream(true).start();
          try (OutputStream in = process.getOutputStream()) {
            in.write(program.stdin().getBytes(UTF_8));
          }
          String out = new String(process.getInputStream().readAllBytes(), UTF_8);
          if (process.waitFor() != 0) {
            throw new AssertionError(String.join(" ", words) + " failed: " + out);
          }
          return out;
        });
  }

  static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static double median(int runs, IntConsumer work) {
    return medians(runs, List.of(work)).get(0);
  }

  /** Takes the works in turn, so that a busy moment slows them all alike. */
  static List<Double> medians(int runs, List<IntConsumer> works) {
    double[][] times = new double[works.size()][runs + WARM_UP];
    for (int run = 0; run < runs + WARM_UP; run++) {
      for (int i = 0; i < works.size(); i++) {
        IntConsumer work = works.get(i);
        int number = run;
        times[i][run] = millis(() -> work.accept(number));
      }
    }
    return Arrays.stream(times)
        .map(each -> Arrays.stream(each).skip(WARM_UP).sorted().toArray()[runs / 2])
        .toList();
  }

  static void header(String... columns) {
    System.out.println();
    row((Object[]) columns);
    System.out.println("|" + "---|".repeat(columns.length));
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells)
            .map(cell -> cell instanceof Double ms ? round(ms) : cell.toString())
            .collect(Collectors.joining(" | ", "| ", " |")));
  }

  static String round(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
  }

  static String ms(double time) {
    return round(time) + " ms";
  }
}
