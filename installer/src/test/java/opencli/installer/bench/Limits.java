package opencli.installer.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opencli.cli.hosts.Hosts;
import opencli.host.home.Home;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Terminal;
import opencli.installer.e2e.stage.TestSite;

/** What the host costs to start and to keep, and how it holds up beside a person's browsing. */
final class Limits {
  private static final int SESSIONS = 8;

  private final TestSite site;
  private final Tool tool;
  private final Terminal opencli;

  private Limits(TestSite site, Tool tool) {
    this.site = site;
    this.tool = tool;
    opencli = tool.owner().terminal();
  }

  static void run(TestSite site) {
    Timing.header("Measure", "Result");
    try (Tool tool = Tool.ours()) {
      Limits limits = new Limits(site, tool);
      tool.show(site.page("/", Pages.inbox(50)));
      limits.start();
      limits.idle();
      limits.clients();
      limits.background();
      limits.sessions();
      limits.pageLoad(10);
      limits.pageLoad(60);
    }
  }

  private void start() {
    Hosts hosts = new Hosts(Home.of(opencli.variables()));
    long old = tool.host().pid();
    tool.host().destroyForcibly();
    double answers =
        Timing.millis(
            () ->
                Eventually.holds(
                    "a new host", () -> hosts.live().stream().anyMatch(host -> host.pid() != old)));
    Timing.row("From killing the host until a new one answers", Timing.ms(answers));
    Timing.row(
        "First `get title` on the new host, with attaching",
        Timing.ms(Timing.millis(() -> tool.run("get title"))));
    Timing.row("First `state` after it", Timing.ms(Timing.millis(() -> tool.run("state"))));
  }

  private void idle() {
    ProcessHandle host = tool.host();
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(5));
    Duration before = host.info().totalCpuDuration().orElseThrow();
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(10));
    Timing.row(
        "Idle host with a bound tab: CPU time in 10 s",
        host.info().totalCpuDuration().orElseThrow().minus(before).toMillis() + " ms");
    Timing.row("Idle host: resident memory", tool.hostMegabytes("VmRSS") + " MB");
  }

  private void clients() {
    Path bin = Terminal.DISTRIBUTION.resolve("bin");
    Terminal java =
        opencli.program(
            "java",
            "@" + bin.resolve("client.jvm"),
            "-cp",
            bin.resolve("../lib") + "/*",
            "opencli.installer.Main",
            "browser",
            "bench");
    try (McpClient mcp = new McpClient(opencli)) {
      Timing.row(
          "`get title` through the launcher",
          Timing.ms(Timing.median(101, n -> tool.run("get title"))));
      Timing.row(
          "`get title` through the Java client",
          Timing.ms(Timing.median(15, n -> Timing.run(java, "get", "title"))));
      Timing.row(
          "`get title` through MCP",
          Timing.ms(Timing.median(301, n -> mcp.call("get title", List.of()))));
      Timing.row(
          "`get title` as a step of a batch",
          Timing.ms(
              Timing.median(
                      5,
                      n -> Timing.run(tool.session().withStdin("get title\n".repeat(100)), "batch"))
                  / 100));
    }
  }

  private void background() {
    List<IntConsumer> works =
        List.of(
            n -> tool.run("state"),
            n -> tool.run("click", "#refresh"),
            n -> tool.run("fill", "#search", "x" + n),
            n -> tool.run("screenshot", "shot.png"));
    List<Double> front = Timing.medians(21, works);
    OwnerTab cover = tool.owner().open("about:blank");
    List<Double> behind = Timing.medians(21, works);
    cover.close();
    List<String> names = List.of("state", "click", "fill", "screenshot");
    for (int i = 0; i < names.size(); i++) {
      Timing.row(
          "`" + names.get(i) + "` in the front tab, and in a background tab",
          Timing.ms(front.get(i)) + ", " + Timing.ms(behind.get(i)));
    }
  }

  private void sessions() {
    List<Terminal> sessions =
        IntStream.range(0, SESSIONS).mapToObj(i -> opencli.prefixed("browser", "job" + i)).toList();
    sessions.forEach(session -> Timing.run(session, "open", site.url("/")));
    Consumer<Terminal> job =
        session ->
            IntStream.range(0, 10)
                .forEach(
                    n -> {
                      Timing.run(session, "fill", "#search", "x" + n);
                      Timing.run(session, "click", "#refresh");
                      Timing.run(session, "state");
                    });
    ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
    List<Double> times =
        Timing.medians(
            3,
            List.of(
                n -> sessions.forEach(job),
                n ->
                    sessions.stream()
                        .map(
                            session ->
                                CompletableFuture.runAsync(() -> job.accept(session), threads))
                        .toList()
                        .forEach(CompletableFuture::join)));
    threads.shutdown();
    sessions.forEach(session -> Timing.run(session, "close"));
    Timing.row(
        "Commands a second from 8 sessions: in turn, and at once",
        times.stream()
            .map(time -> Timing.round(SESSIONS * 30 * 1000 / time))
            .collect(Collectors.joining(", ")));
  }

  /** By the page's own clock, in one tab that is bound every other time. */
  private void pageLoad(int latency) {
    site.on(
        "/image",
        Answer.text(
                "image/svg+xml", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>")
            .afterMillis(latency));
    site.on("/data", Answer.json(Map.of("rows", "x".repeat(20_000))).afterMillis(latency));
    OwnerTab tab =
        tool.show(
            site.page(
                "/heavy",
                Pages.heavy()
                    + "<script>onload = () => report('load', performance.now())</script>"));
    List<List<Double>> times = List.of(new ArrayList<>(), new ArrayList<>());
    for (int load = 0; load < 30; load++) {
      tool.run(load % 2 == 0 ? "release" : "take");
      int seen = site.reports("load").size();
      tab.eval("void setTimeout(() => location.reload(), 300)");
      Eventually.holds("the page has loaded", () -> site.reports("load").size() > seen);
      times.get(load % 2).add(site.reports("load").get(seen).asDouble());
    }
    Timing.row(
        "Loading 120 requests that each take " + latency + " ms: unbound, and bound",
        times.stream()
            .map(each -> Timing.ms(each.stream().sorted().toList().get(each.size() / 2)))
            .collect(Collectors.joining(", ")));
  }
}
