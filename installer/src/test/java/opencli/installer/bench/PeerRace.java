package opencli.installer.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import opencli.installer.e2e.stage.TestSite;

/** The same work in opencli and in each peer, taken in turn. */
final class PeerRace {
  private static final String MAIL_AS_BATCH =
      """
      click Compose
      fill Recipient sam@example.com
      fill Subject 'Plan %d'
      fill Message 'See you at ten.'
      click 'Send now'
      state
      """;

  private record Work(String name, int rows, BiFunction<Tool, Integer, String> step) {}

  private PeerRace() {}

  static void run(TestSite site) {
    try (Tool ours = Tool.ours()) {
      try (Tool peer = Tool.agentBrowser()) {
        race(site, ours, peer, 31);
      }
      compareBatch(site, ours);
      try (Tool peer = Tool.playwright()) {
        race(site, ours, peer, 3);
      }
    }
  }

  private static void race(TestSite site, Tool ours, Tool peer, int runs) {
    Timing.header(
        "Work",
        "opencli, ms",
        peer.name() + ", ms",
        "Times faster",
        "opencli, bytes",
        peer.name() + ", bytes");
    List<Tool> tools = List.of(ours, peer);
    for (Work work : works(site)) {
      tools.forEach(tool -> tool.show(site.page("/", Pages.inbox(work.rows()))));
      Map<Tool, String> said = new HashMap<>();
      List<Double> times =
          Timing.medians(
              work.rows() > 1000 ? 3 : runs,
              tools.stream()
                  .<IntConsumer>map(tool -> n -> said.put(tool, work.step().apply(tool, n)))
                  .toList());
      tools.forEach(tool -> tool.run("release"));
      Timing.row(
          work.name(),
          times.get(0),
          times.get(1),
          times.get(1) / times.get(0),
          size(said.get(ours)),
          size(said.get(peer)));
    }
  }

  private static List<Work> works(TestSite site) {
    return List.of(
        new Work("read text", 50, (tool, n) -> tool.run("text", "#refresh")),
        new Work("click", 50, (tool, n) -> tool.run("click", "#refresh")),
        new Work("fill", 50, (tool, n) -> tool.run("fill", "#search", "budget " + n)),
        new Work("screenshot", 50, (tool, n) -> tool.run("screenshot", "shot.png")),
        new Work("state, 50 rows", 50, (tool, n) -> tool.run("state")),
        new Work("send mail, 8 commands", 50, (tool, n) -> sendMail(site, tool, n)),
        new Work("state, 2,000 rows", 2000, (tool, n) -> tool.run("state")),
        new Work("state --full, 2,000 rows", 2000, (tool, n) -> tool.run("full")));
  }

  private static void compareBatch(TestSite site, Tool ours) {
    ours.show(site.page("/", Pages.inbox(50)));
    List<Double> times =
        Timing.medians(
            31,
            List.of(
                n -> sendMail(site, ours, n),
                n -> {
                  Timing.run(ours.session().withStdin(MAIL_AS_BATCH.formatted(1000 + n)), "batch");
                  checkSent(site, 1000 + n);
                }));
    Timing.header("Mail as 8 commands, ms", "As one batch, ms", "Times faster");
    Timing.row(times.get(0), times.get(1), times.get(0) / times.get(1));
    ours.run("release");
  }

  @CanIgnoreReturnValue
  private static String sendMail(TestSite site, Tool tool, int n) {
    tool.run("click", tool.refOf(tool.run("state"), "Compose"));
    String form = tool.run("state");
    tool.run("fill", tool.refOf(form, "Recipient"), "sam@example.com");
    tool.run("fill", tool.refOf(form, "Subject"), "Plan " + n);
    tool.run("fill", tool.refOf(form, "Message"), "See you at ten.");
    tool.run("click", tool.refOf(form, "Send now"));
    String after = tool.run("state");
    checkSent(site, n);
    return after;
  }

  private static void checkSent(TestSite site, int n) {
    site.expect("sent", "Plan " + n);
  }

  private static String size(String output) {
    return String.format(Locale.ROOT, "%,d", output.getBytes(UTF_8).length);
  }
}
