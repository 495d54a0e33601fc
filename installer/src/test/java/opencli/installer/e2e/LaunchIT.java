package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LaunchIT extends EndToEnd {
  private Terminal user;
  private Terminal launch;

  @BeforeEach
  void newUser() {
    user = Terminal.of(Terminal.DISTRIBUTION, opencli.folder());
    launch =
        user.prefixed(
            "launch",
            "--name=Work",
            "--headless",
            "--arg=--disable-background-networking",
            "--arg=--disable-component-update",
            "--arg=--password-store=basic");
    closeAfterTest(() -> user.run("launch", "stop", "work"));
  }

  @Test
  void aLaunchedProfileKeepsItsSignInUntilItIsRemoved() {
    site.on(
        "/in",
        Answer.html("<script>report('in')</script>").header("Set-Cookie", "id=7; Max-Age=600"));
    String account =
        site.page("/account", "<title>Account</title><script>report('account')</script>");

    JsonNode first = launch.json(site.url("/in"), "--json");
    assertThat(launch.json(site.page("/more", ""), "--json").path("pid"))
        .isEqualTo(first.path("pid"));
    assertThat(user.json("tabs").findValuesAsText("url"))
        .containsExactly(site.url("/in"), site.url("/more"));
    site.expect("in");
    user.fails("browser_running", "launch", "rm", "work");
    user.ok("launch", "stop", "work");
    assertThat(user.ok("launch", "list")).isEqualTo("work  stopped");

    launch.ok(account);
    site.expect("account");
    assertThat(site.visits("/account").get(0).header("Cookie")).isEqualTo("id=7");
    Terminal session = user.prefixed("--profile", "work", "browser", "s");
    session.ok("bind", "--url", "*/account");
    assertThat(session.ok("get", "title")).isEqualTo("Account");

    user.ok("launch", "stop", "--name", "work");
    user.ok("launch", "rm", "work");
    assertThat(Path.of(first.path("userDataDir").asText())).doesNotExist();
    assertThat(user.json("launch", "list", "--json")).isEmpty();
  }

  @Test
  void aBrowserThatIgnoresTheExtensionGetsTheManualStep() {
    Path branded = user.write("branded", "#!/bin/sh\nexec sleep 60\n");
    assertThat(branded.toFile().setExecutable(true)).isTrue();

    JsonNode error =
        launch.fails("extension_not_loaded", "--executable", "./branded", "--timeout", "300");

    assertThat(error.path("message").asText())
        .contains("Load unpacked", Terminal.DISTRIBUTION + "/extension");
    assertThat(user.ok("launch", "list")).isEqualTo("work  running");
  }

  @Test
  void refusesWhatCannotWork() {
    launch.fails("launch_failed", "--executable", "false");
    launch.fails("browser_not_found", "--executable", "no-such-browser");
    user.fails("usage_error", "launch", "rm", "..");
    user.fails("usage_error", "launch", "rm");
    user.fails("launch_not_found", "launch", "rm", "other");
  }
}
