package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.LoopbackServer;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prints what capture costs. It is no part of the test run; docs/network.md has its command. */
class TrafficBenchmark extends EndToEnd {
  private static final int ROUNDS = 15;

  @Test
  void tenThousandRequestsWithHalfAGigabyteOfBodies() throws IOException {
    site.onRaw("/rows", LoopbackServer.answering(visit -> Answer.json(rows(50_000))));
    OwnerTab tab = bind("<p id=p>Rows");
    tab.eval(
        """
        let next = 0;
        const work = async () => { while (next < 10000) await (await fetch('/rows?page=' + next++)).text() };
        void Promise.all([work(), work(), work(), work()]).then(() => report('done'))\
        """);
    List<Long> during = new ArrayList<>();
    while (site.reports("done").isEmpty()) {
      during.add(millis("get", "text", "#p"));
      agent.ok("wait", "time", "1");
    }
    System.out.printf(
        "get text during the flood: median %d ms, worst %d ms%n",
        median(during), Collections.max(during));
    for (String command :
        List.of("network", "network", "network --filter total", "network --raw", "network har")) {
      System.out.printf(
          "%s: %d ms; host %s%n", command, millis(command.split(" ", -1)), peakMemory());
    }
    assertThat(agent.json("network").path("evicted").asInt()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 30})
  void aPageLoadBoundAndUnbound(int latency) {
    site.on(
        "/part.js", Answer.text("text/javascript", "void " + rows(20_000)).afterMillis(latency));
    site.on("/api", Answer.json(rows(20_000)).afterMillis(latency));
    String scripts =
        IntStream.range(0, 40)
            .mapToObj("<script async src=/part.js?%d></script>"::formatted)
            .collect(Collectors.joining());
    site.page(
        "/heavy",
        scripts
            + "<p>Row".repeat(2000)
            + """
            <script>Promise.all([new Promise(done => onload = done),
              ...Array.from({length: 10}, (_, i) => fetch('/api?' + i).then(r => r.json()))])
              .then(() => report(location.search, Math.round(performance.now())))</script>\
            """);
    OwnerTab tab = bind("<p>Start");
    List<Long> bound = new ArrayList<>();
    List<Long> unbound = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      agent.ok("bind");
      bound.add(load(tab, "?bound" + round));
      agent.ok("unbind");
      unbound.add(load(tab, "?unbound" + round));
    }
    System.out.printf(
        "51 requests at %d ms latency: %d ms bound, %d ms unbound%n",
        latency, median(bound), median(unbound));
    assertThat(site.visits("/api")).hasSize(2 * ROUNDS * 10);
  }

  private long load(OwnerTab tab, String query) {
    tab.eval("new Promise(rested => setTimeout(rested, 400))");
    tab.navigate(site.url("/heavy" + query));
    return site.expect(query).asLong();
  }

  private long millis(String... words) {
    long start = System.nanoTime();
    agent.ok(words);
    return (System.nanoTime() - start) / 1_000_000;
  }

  private String peakMemory() throws IOException {
    String pid = opencli.json("daemon", "status", "--json").findValue("pid").asText();
    return Files.readAllLines(Path.of("/proc", pid, "status")).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .findFirst()
        .orElseThrow();
  }

  private static long median(List<Long> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static String rows(int bytes) {
    String row =
        "{\"id\":1234,\"subject\":\"Your order is on its way\",\"url\":\"/orders?id=1234\",\"total\":12.5}";
    return "[" + String.join(",", Collections.nCopies(bytes / (row.length() + 1) + 1, row)) + "]";
  }
}
