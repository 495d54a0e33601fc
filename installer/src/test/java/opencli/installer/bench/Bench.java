package opencli.installer.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import opencli.installer.e2e.stage.TestSite;

/**
 * {@code ./dev bench [peers] [limits] [data] [wide]}: the figures of docs/performance.md, as
 * Markdown.
 */
public final class Bench {
  private Bench() {}

  public static void main(String[] args) {
    // The default starts a helper first, which would add the same milliseconds to every tool.
    System.setProperty("jdk.lang.Process.launchMechanism", "VFORK");
    Map<String, Consumer<TestSite>> parts = new LinkedHashMap<>();
    parts.put("peers", PeerRace::run);
    parts.put("limits", Limits::run);
    parts.put("data", Volumes::run);
    parts.put("wide", Sweep::run);
    if (!parts.keySet().containsAll(List.of(args))) {
      System.err.println("usage: ./dev bench " + parts.keySet());
      System.exit(2);
    }
    try (TestSite site = new TestSite()) {
      (args.length == 0 ? parts.keySet() : List.of(args))
          .forEach(part -> parts.get(part).accept(site));
    }
    System.exit(0);
  }
}
