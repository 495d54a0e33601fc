package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import opencli.host.home.Home;
import opencli.host.profile.Endpoints;
import opencli.host.server.HostLog;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.Running;
import opencli.installer.e2e.stage.Scratch;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;

class HostIT extends EndToEnd {
  private static final String PAGE = "<button onclick=\"report('hit')\">Send</button>";

  @Test
  void aHostComesAndGoesWithItsBrowser() throws IOException {
    useOwnBrowser(new BrowserSetup());
    bind(PAGE);
    Path record =
        new Endpoints(new Home(opencli.stateFolder())).file(status().path("profile").asText());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(record)))
        .isEqualTo("rw-------");
    assertThat(opencli.ok("daemon", "status"))
        .containsPattern("running \\(PID \\d+\\)")
        .containsPattern("Port: \\d+");

    aCrashLosesOneReplyAndNoLease();
    aRestartEndsTheLeases();
    aStopLastsUntilTheNextCommand();

    Files.delete(record);
    Eventually.holds("a lost record comes back", () -> Files.exists(record));
    ProcessHandle last = host();
    owner.quit();
    Eventually.holds(
        "the host exits with the browser", () -> !Files.exists(record) && hasExited(last));
    opencli.fails("extension_not_connected", "daemon", "restart");
  }

  /** Java calls a process alive until its parent, here Chrome, has collected it. */
  private static boolean hasExited(ProcessHandle process) {
    return process.info().command().isEmpty();
  }

  private void aCrashLosesOneReplyAndNoLease() {
    Running evaluating = agent.start("eval", "report('began'), new Promise(() => {})");
    site.expect("began");
    host().destroyForcibly();

    evaluating.finish().fails("command_result_unknown");
    agent.ok("click", "button");
    site.expectExactly("hit", true);
    site.expectExactly("began", true);
  }

  private void aRestartEndsTheLeases() {
    ProcessHandle before = host();
    assertThat(opencli.ok("daemon", "restart"))
        .startsWith("Daemon restarted on port " + status().path("port"));

    assertThat(hasExited(before)).isTrue();
    agent.fails("bound_tab_gone", "click", "button");
  }

  private void aStopLastsUntilTheNextCommand() {
    ProcessHandle before = host();
    assertThat(opencli.ok("daemon", "stop")).isEqualTo("Daemon stopped.");

    assertThat(hasExited(before)).isTrue();
    Eventually.passes(
        () ->
            assertThat(HostLog.file(new Home(opencli.stateFolder())))
                .content()
                .contains("Stopped"));
    assertThat(opencli.ok("daemon", "status")).isEqualTo("Daemon: not running");
    assertThat(opencli.ok("daemon", "stop")).isEqualTo("Daemon is not running.");
    agent.ok("bind");
  }

  @Test
  void twoProfilesAreToldApart() {
    useOwnBrowser(new BrowserSetup());
    String first = status().path("profile").asText();
    Path theirs = opencli.stateFolder().resolve("browser-profiles.json");
    opencli.write(theirs.toString(), "{\"version\":1,\"defaultContextId\":\"other\"}");
    owner.open(site.page("/personal", "<title>Personal</title>"));
    Owner other =
        startBrowser(new BrowserSetup().sameUserAs(opencli.withVariable("OPENCLI_PROFILE", first)));
    other.open(site.page("/work", "<title>Work</title>"));
    Eventually.passes(
        () -> assertThat(opencli.json("profile", "list", "--json").path("profiles")).hasSize(2));
    String second =
        opencli.json("profile", "list", "--json").findValuesAsText("id").stream()
            .filter(id -> !id.equals(first))
            .findFirst()
            .orElseThrow();

    opencli.fails("profile_required", "tabs");
    opencli.fails("profile_not_found", "profile", "use", "work");
    assertThat(opencli.ok("profile", "rename", second, "work"))
        .isEqualTo("Profile " + second + " is now aliased as work.");
    opencli.fails("profile_name_taken", "profile", "rename", first, "work");
    assertThat(opencli.ok("--profile", "work", "tabs"))
        .contains("/work")
        .doesNotContain("/personal");
    assertThat(opencli.ok("--profile", first, "tabs"))
        .contains("/personal")
        .doesNotContain("/work");

    opencli.ok("profile", "use", "work");
    assertThat(opencli.ok("profile", "list")).contains(second + " work default — connected v");
    ProcessHandle.of(
            opencli
                .json("--profile", "work", "daemon", "status", "--json")
                .at("/hosts/0/pid")
                .asLong())
        .orElseThrow()
        .destroyForcibly();
    assertThat(opencli.ok("tabs")).as("a restarting default is waited for").contains("/work");

    other.quit();
    Eventually.passes(
        () ->
            assertThat(opencli.ok("profile", "list"))
                .contains(second + " work — default, not connected"));
    agent.fails("profile_disconnected", "bind");
    assertThat(theirs).hasContent("{\"version\":1,\"defaultContextId\":\"other\"}");
  }

  @Test
  void aRemoteCallerDrivesATabWithItsOwnFiles() {
    bind("<input type=file onchange=\"this.files[0].text().then(text => report('file', text))\">");
    JsonNode token = opencli.json("daemon", "token", "token");
    Terminal remote =
        Terminal.of(Terminal.DISTRIBUTION, closeAfterTest(new Scratch()).path())
            .withVariable("OPENCLI_ENDPOINT", "localhost:" + token.path("port"))
            .withVariable("OPENCLI_TOKEN_FILE", token.path("path").asText());
    remote.write("note.txt", "from afar");
    Agent afar = new Agent(remote, agent.session());

    afar.ok("upload", "input", "note.txt");
    site.expect("file", "from afar");
    afar.ok("screenshot", "shot.png");
    assertThat(remote.folder().resolve("shot.png")).isNotEmptyFile();
  }

  private JsonNode status() {
    return opencli.json("daemon", "status", "--json").at("/hosts/0");
  }

  private ProcessHandle host() {
    return ProcessHandle.of(status().path("pid").asLong()).orElseThrow();
  }
}
