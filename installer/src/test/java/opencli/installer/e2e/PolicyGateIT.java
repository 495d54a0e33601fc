package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import opencli.host.Engine;
import opencli.host.batch.Script;
import opencli.host.command.Command;
import opencli.host.home.Home;
import opencli.host.port.Transport;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Finished;
import org.junit.jupiter.api.Test;

/** Walks every declared command, so that one which is added later cannot escape the policy. */
class PolicyGateIT extends UnderPolicy {
  /** All that a paused session may still run. None of them reads or changes a page. */
  private static final Set<String> ONLY_MANAGE =
      Set.of(
          "unbind",
          "close",
          "tab list",
          "tab select",
          "tab close",
          "history",
          "policy",
          "handover wait",
          "sitemap stale");

  /** These leave the page, or run others that are each checked. */
  private static final Set<String> MAY_START_ON_A_DENIED_SITE =
      Set.of("bind", "back", "policy ask", "batch", "workflow run");

  /** All that a read-only session may run, by first word. */
  private static final Set<String> CHANGE_NOTHING =
      Set.of(
          "state",
          "find",
          "frames",
          "get",
          "screenshot",
          "highlight",
          "wait",
          "assert",
          "extract",
          "table",
          "collect",
          "hover",
          "focus",
          "scroll",
          "open",
          "back",
          "forward",
          "reload",
          "tab",
          "bind",
          "unbind",
          "close",
          "history",
          "policy",
          "handover",
          "pick",
          "annotate",
          "notes",
          "sitemap",
          "workflow",
          "batch",
          "record",
          "network",
          "console",
          "pdf",
          "analyze",
          "emulate",
          "fetch");

  private static final String PAGE = "<button onclick=\"report('harm')\">Send</button>";

  private final List<Command> commands =
      new Engine(Transport.none(), Home.of(Map.of()))
          .commands().stream().filter(command -> command.scope().hasSession()).toList();

  @Test
  void aPauseStopsEveryCommandThatTouchesAPage() {
    bind(PAGE);
    policy("{paused: true}");

    assertRefused("paused", command -> !ONLY_MANAGE.contains(command.name()));
    agent.ok("unbind", "--reveal");
  }

  @Test
  void noCommandWorksOnADeniedSite() {
    bind(PAGE);
    policy("{otherSites: 'deny'}");

    assertRefused(
        "site_denied",
        command ->
            !ONLY_MANAGE.contains(command.name())
                && !MAY_START_ON_A_DENIED_SITE.contains(command.name()));
    agent.ok("close");
  }

  @Test
  void readOnlyStopsEveryCommandThatIsNotKnownToChangeNothing() {
    bind(PAGE);
    agent.ok("bind", "--read-only");

    assertRefused("session_read_only", command -> command.access().writes());
    assertThat(commands.stream().filter(command -> !command.access().writes()).map(Command::name))
        .allMatch(
            name ->
                CHANGE_NOTHING.contains(name.split(" ", -1)[0])
                    || name.matches(
                        "(cookies|storage|dialog|intercept) (list|get|export|dismiss|remove)|mouse (move|wheel)"));
    denied("session_read_only", "collect", "button", "--next", "button");
    site.never("harm");
  }

  @Test
  void safeModeStopsCodeCredentialsAndReveal() {
    bind(PAGE);
    policy("{safeMode: true}");

    assertRefused(
        "safe_mode",
        command -> command.name().matches("eval|run-code|cdp|intercept add|(cookies|storage) .*"));
    denied("safe_mode", "get", "html", "--reveal");
    agent.ok("get", "title");
  }

  @Test
  void credentialExportCanBeTurnedOff() {
    bind(PAGE);
    policy("{credentialExport: false}");

    assertRefused(
        "credential_export", command -> command.name().matches("(cookies|storage) export"));
    denied("credential_export", "cookies", "list", "--reveal");
    agent.ok("cookies", "list");
  }

  @Test
  void theStepsOfABatchAScriptAndAOneShotCommandAreEachChecked() {
    bind(PAGE);
    bankIs("deny");
    String bank = site.url("bank", "/");

    assertThat(agent.run("run-code", "await page.goto('" + bank + "')").out())
        .contains("denies bank.localhost");
    denied("site_denied", opencli.run("web", "read", "--url", bank));
    agent.ok("bind", "--read-only");
    assertThat(agent.withStdin("get title\nclick Send\n").run("batch").out())
        .contains("policy_denied", "session_read_only");
    site.never("harm");
    assertThat(site.visits("/")).hasSize(1);
  }

  @Test
  void termsRulesAndHistorySurviveACrashOfTheHost() {
    useOwnBrowser(new BrowserSetup());
    bankIs("deny");
    bind(PAGE + "<script>when('leave', () => { location = '//bank.localhost:{PORT}/' })</script>");
    agent.ok("bind", "--safe");
    agent.ok("history");

    ProcessHandle.of(opencli.json("daemon", "status", "--json").findValue("pid").asLong())
        .orElseThrow()
        .destroyForcibly();
    site.cueWithoutWaiting("leave");
    Eventually.passes(() -> denied("site_denied", "get", "title"));

    assertThat(site.visits("/")).hasSize(1);
    denied("session_safe", "eval", "1");
    assertThat(agent.ok("history")).contains("bind --safe");
  }

  /** Runs each command's own example. */
  private void assertRefused(String rule, Predicate<Command> which) {
    List<Command> chosen = commands.stream().filter(which).toList();
    List<String> escaped =
        chosen.stream()
            .map(command -> agent.run(exampleOf(command)))
            .filter(finished -> !finished.out().contains("\"rule\":\"" + rule + "\""))
            .map(Finished::toString)
            .toList();
    assertThat(chosen).isNotEmpty();
    assertThat(escaped).isEmpty();
  }

  /** Kept to the test's site and to a short wait, in case the command does escape. */
  private String[] exampleOf(Command command) {
    List<String> words =
        new ArrayList<>(Script.lines(command.example(), 1).get(0).alternatives().get(0));
    words.replaceAll(word -> word.replaceFirst("^https?://[^/]*", site.url("")));
    if (!words.contains("--timeout")) {
      words.addAll(command.name().split(" ", -1).length, List.of("--timeout", "2000"));
    }
    return words.toArray(String[]::new);
  }
}
