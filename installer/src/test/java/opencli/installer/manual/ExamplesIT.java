package opencli.installer.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.cli.grammar.CommandGrammar;
import opencli.cli.grammar.Line;
import opencli.host.command.Invocation;
import opencli.installer.demo.Mailbox;
import opencli.installer.demo.Webmail;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

/**
 * Runs each file's {@code sh} examples in order, on Demo Mail. {@link ManualTest} parses the rest.
 */
class ExamplesIT extends EndToEnd {
  /** These need a person, change the machine, or never end. */
  private static final Pattern NOT_RUN =
      Pattern.compile(
          "(install|uninstall|doctor|launch|daemon|profile|mcp|handover|pick|annotate)\\b.*|skills install");

  private static final Pattern SITEMAP_FILE = Pattern.compile("(?m)^(page|workflow)_id: (\\S+)$");

  /** The subjects that a file's examples leave in Sent. */
  private static final Map<String, List<String>> SENT =
      Map.of(
          "skills/opencli-browser/SKILL.md", List.of("Plans"),
          "skills/opencli-browser-sitemap/SKILL.md", List.of("Plans"),
          "skills/opencli-sitemap-author/SKILL.md", List.of("Re: Holiday calendar"));

  @Test
  void theExamplesOfTheReadmeAndTheSkillsRun() {
    // They write sitemaps into the state folder.
    useOwnBrowser(new BrowserSetup());
    CommandGrammar grammar = Example.grammar(opencli.home());
    for (Path file : Example.files("README.md", "skills")) {
      try (Webmail webmail = new Webmail()) {
        runAll(grammar, file, webmail);
        List<String> sent = SENT.get(Example.ROOT.relativize(file).toString());
        if (sent != null) {
          assertThat(webmail.mailbox().in("sent"))
              .as("%s", file)
              .extracting(Mailbox.Mail::subject)
              .isEqualTo(sent);
        }
      }
    }
  }

  private void runAll(CommandGrammar grammar, Path file, Webmail webmail) {
    OwnerTab tab = webmail.openSignedIn(owner);
    Example.blocks(file, "markdown").forEach(this::addToSitemap);
    Set<String> sessions = new HashSet<>();
    int ran = 0;
    for (Example example : Example.in(file)) {
      if (example.setting() != Example.Setting.SH_FENCE
          || !(grammar.parse(example.words()) instanceof Line.Run run)
          || !staysOnDemoMail(run.invocation())) {
        continue;
      }
      String command = run.invocation().command().name();
      String session = run.invocation().session();
      if (session != null && sessions.add(session) && !command.equals("bind")) {
        opencli.ok("browser", session, "bind", "--steal");
      }
      List<String> words = new ArrayList<>(example.words());
      if (command.equals("run")) {
        words.addAll(List.of("--base-url", webmail.url("/")));
      }
      Finished finished = opencli.withStdin(example.stdin()).run(words.toArray(String[]::new));
      assertThat(finished.status()).as("%s%n%s", example, finished).isZero();
      ran++;
    }
    assertThat(ran).as("examples run in %s", file).isPositive();
    sessions.forEach(session -> opencli.ok("browser", session, "unbind"));
    tab.close();
  }

  /** False too for any example that would reach a real site. */
  private static boolean staysOnDemoMail(Invocation invocation) {
    String name = invocation.command().name();
    Map<String, List<String>> args = invocation.args().words();
    return !NOT_RUN.matcher(name).matches()
        && args.getOrDefault("url", List.of()).stream().allMatch(url -> url.startsWith("/"))
        && args.getOrDefault("words", List.of()).stream().limit(1).allMatch("demomail"::equals)
        && args.getOrDefault("id", List.of()).stream().noneMatch(id -> id.contains("/"));
  }

  private void addToSitemap(String content) {
    Matcher id = SITEMAP_FILE.matcher(content);
    if (id.find()) {
      opencli
          .in(opencli.stateFolder())
          .write("sites/demomail/sitemap/" + id.group(1) + "s/" + id.group(2) + ".md", content);
    }
  }
}
