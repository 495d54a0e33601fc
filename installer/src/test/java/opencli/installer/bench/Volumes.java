package opencli.installer.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.LoopbackServer;
import opencli.installer.e2e.stage.TestSite;

/** Large amounts of data: traffic, rows and text. */
final class Volumes {
  private static final String FLOOD =
      """
    let next = 0;
    const work = async () => { while (next < 10000) await (await fetch('/rows?page=' + next++)).text() };
    void Promise.all([work(), work(), work(), work()]).then(() => report('done'))
    """;

  private Volumes() {}

  static void run(TestSite site) {
    Timing.header("Measure", "Result");
    try (Tool tool = Tool.ours()) {
      traffic(site, tool);
      for (int rows : List.of(1000, 10_000)) {
        tool.show(site.page("/", Pages.inbox(rows)));
        Timing.row(
            "`table`, " + rows + " rows",
            Timing.ms(Timing.median(3, n -> tool.run("table", "--out", n + "-" + rows + ".csv"))));
      }
      for (int sections : List.of(80, 800)) {
        String url = site.page("/", Pages.article(sections));
        tool.show(url);
        double time = Timing.millis(() -> tool.run("extract"));
        Timing.row(
            "`extract`, "
                + Pages.article(sections).length() / 1000
                + " KB: the first chunk, and a later one",
            Timing.ms(time)
                + ", "
                + Timing.ms(Timing.millis(() -> tool.run("extract", "--start", "100000"))));
      }
    }
  }

  private static void traffic(TestSite site, Tool tool) {
    String row = "{\"id\":1234,\"subject\":\"Your order is on its way\",\"total\":12.5}";
    Answer body = Answer.json(Collections.nCopies(50_000 / row.length(), row).toString());
    site.onRaw("/rows", LoopbackServer.answering(visit -> body));
    tool.show(site.page("/", "<p>Rows")).eval(FLOOD);
    List<Double> during = new ArrayList<>();
    while (site.reports("done").isEmpty()) {
      during.add(Timing.millis(() -> tool.run("text", "p")));
      tool.run("wait time 0.5");
    }
    Timing.row(
        "Slowest `get text` during 10,000 requests with 500 MB of bodies",
        Timing.ms(Collections.max(during)));
    for (String command : List.of("network", "network --filter total", "network har")) {
      Timing.row("`" + command + "` after them", Timing.ms(Timing.millis(() -> tool.run(command))));
    }
    Timing.row("The host's peak resident memory", tool.hostMegabytes("VmHWM") + " MB");
  }
}
