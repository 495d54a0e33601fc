package opencli.installer.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.failure.Hint;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.TestSite;
import opencli.installer.sites.DokuWiki;
import opencli.installer.sites.Roundcube;

/** Every page command through each interface, on a usual page and one ten times larger. */
final class Sweep {
  private static final int RUNS = 5;
  private static final int STEPS_PER_BATCH = 5;

  /** A command's name, then its arguments. */
  private static final List<List<String>> COMMANDS =
      """
      state
      state|--full
      state|--interactive
      state|--diff
      state|--source|ax
      find|--role|link|--name|parcel
      frames
      get title
      get text|main
      get value|#search
      get attributes|#search
      get html|--selector|main
      get box|#refresh
      get style|#refresh|color
      get count|tr
      screenshot|shot.png
      screenshot|shot.png|--annotate
      highlight|#refresh
      click|#refresh
      click|Refresh
      click|--role|button|--name|Refresh
      click|--text|Sender 7
      click|#refresh|--state
      dblclick|#refresh
      hover|#refresh
      focus|#search
      blur|#search
      check|#flag
      select|#priority|High
      fill|#search|budget
      type|#search|budget
      keys|Escape
      upload|#file|note.txt
      drag|#card|#pile
      scroll|to|#refresh
      mouse move|5|5
      wait selector|#refresh
      wait text|Sender 7
      wait load
      assert text|#refresh|Refresh
      eval|1 + 1
      run-code|return await page.locator('#refresh').textContent()
      cdp|Page.getLayoutMetrics
      extract
      table
      collect|tr
      network
      console
      fetch|/widget
      cookies list
      storage list
      history
      tab list
      pdf|page.pdf
      reload
      """
          .lines()
          .map(line -> List.of(line.split("\\|")))
          .toList();

  private Sweep() {}

  static void run(TestSite site) {
    site.page("/widget", "<button>Like</button>");
    try (Tool tool = Tool.ours();
        McpClient mcp = new McpClient(tool.owner().terminal())) {
      commands(site, tool, mcp);
      pages(site, tool);
    }
  }

  private static void commands(TestSite site, Tool tool, McpClient mcp) {
    tool.session().write("note.txt", "text");
    Map<List<String>, List<Object>> rows = new LinkedHashMap<>();
    for (int size : List.of(50, 500)) {
      tool.show(site.page("/", Pages.workbench(size)));
      for (List<String> command : COMMANDS) {
        List<String> args = command.subList(1, command.size());
        String line = (command.get(0) + " " + Hint.join(args)).strip();
        List<Double> times =
            Timing.medians(
                RUNS,
                List.of(
                    n -> tool.run(command.get(0), args.toArray(String[]::new)),
                    n ->
                        Timing.run(
                            tool.session().withStdin((line + "\n").repeat(STEPS_PER_BATCH)),
                            "batch"),
                    n -> mcp.call(command.get(0), args)));
        rows.computeIfAbsent(command, key -> new ArrayList<>(List.of("`" + line + "`")))
            .addAll(List.of(times.get(0), times.get(1) / STEPS_PER_BATCH, times.get(2)));
      }
    }
    Timing.header(
        "Command, ms",
        "50 rows: launcher",
        "batch step",
        "MCP",
        "500 rows: launcher",
        "batch step",
        "MCP");
    rows.values().forEach(row -> Timing.row(row.toArray()));
  }

  private static void pages(TestSite site, Tool tool) {
    Map<String, Runnable> pages = new LinkedHashMap<>();
    try (Roundcube roundcube = new Roundcube();
        DokuWiki wiki = new DokuWiki()) {
      pages.put("Roundcube inbox", () -> roundcube.openSignedIn(tool.owner()));
      pages.put(
          "DokuWiki syntax page",
          () -> {
            wiki.save(
                "syntax",
                Io.get(
                    () ->
                        Files.readString(Path.of("/var/lib/dokuwiki/data/pages/wiki/syntax.txt"))),
                "Import");
            wiki.openSignedIn(tool.owner()).close();
            tool.owner().open(wiki.url("/doku.php?id=syntax"));
          });
      for (int scale : List.of(1, 10)) {
        pages.put(
            "Article, " + 100 * scale + " paragraphs",
            () -> tool.owner().open(site.page("/", Pages.article(20 * scale))));
        pages.put(
            "Web components, " + 30 * scale + " cards",
            () -> tool.owner().open(site.page("/", Pages.gallery(30 * scale))));
        pages.put(
            10 * scale + " frames",
            () -> tool.owner().open(site.page("/", Pages.frames(10 * scale))));
      }
      Timing.header(
          "Page, ms",
          "first `state`",
          "`state`",
          "`state --full`",
          "`get count --role button`",
          "`extract`",
          "`screenshot`");
      pages.forEach(
          (name, open) -> {
            tool.owner().tabs().stream().skip(1).forEach(OwnerTab::close);
            open.run();
            tool.run("take");
            tool.run("wait idle");
            List<Object> row =
                new ArrayList<>(List.of(name, Timing.millis(() -> tool.run("state"))));
            Stream.of("state", "full", "get count --role button", "extract", "screenshot shot.png")
                .forEach(verb -> row.add(Timing.median(RUNS, n -> tool.run(verb))));
            Timing.row(row.toArray());
          });
    }
  }
}
