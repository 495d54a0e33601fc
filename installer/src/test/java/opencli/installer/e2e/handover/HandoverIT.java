package opencli.installer.e2e.handover;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;

class HandoverIT extends EndToEnd {
  private static final String SIGN_IN =
      """
      <form action="/home"><input name="who"><input name="word" type="password"
        oninput="console.log('typed ' + this.value); fetch('/keys', {method: 'POST', body: this.value})">
      <button onclick="report('pressed')">Go</button></form>
      """;

  @Test
  void onlyReleaseWorksWhileTheOwnerHasTheTab() {
    OwnerTab tab = bind(SIGN_IN);
    agent.ok("handover", "Sign in <b>now</b>", "--no-wait");

    for (String command :
        List.of(
            "state",
            "click button",
            "eval 1",
            "get title",
            "console",
            "network",
            "reload",
            "bind",
            "tab list",
            "handover again",
            "notes",
            "pick")) {
      assertThat(agent.fails("handover_in_progress", command.split(" ", -1)).path("hint").asText())
          .endsWith("handover wait");
    }
    newAgent().fails("handover_in_progress", "bind", "--steal", "--tab", tab.targetId());
    site.never("pressed");
    assertThat(Panel.of(owner).element("#message").getText()).isEqualTo("Sign in <b>now</b>");

    Running waiting = agent.start("handover", "wait");
    agent.ok("unbind");
    waiting.finish().fails("no_session");
    Eventually.holds("the panel has closed", () -> !Panel.isOpen(owner));
    assertThat(tab.isOpen()).isTrue();
  }

  @Test
  void nothingThatTheOwnerTypesOrSendsIsKept() {
    site.on("/keys", Answer.json("{}"));
    OwnerTab tab = bind(SIGN_IN);
    agent.ok("handover", "Sign in", "--no-wait");

    tab.element("[name=word]").sendKeys("tulip");
    tab.eval("history.replaceState(0, '', '/home?who=tulip')");
    Eventually.passes(() -> assertThat(site.visits("/keys")).hasSize(5));
    assertThat(opencli.ok("tabs") + opencli.ok("sessions")).doesNotContain("tulip");
    Panel.press(owner, "#done");

    assertThat(agent.ok("handover", "wait"))
        .contains("\"owner\"", "/home?who=")
        .doesNotContain("tulip");
    agent.ok("eval", "console.log('afterwards')");
    assertThat(agent.ok("console", "--reveal")).contains("afterwards").doesNotContain("typed");
    assertThat(agent.ok("network", "--all", "--reveal")).doesNotContain("/keys");
  }

  @Test
  void cancelAndClosingThePanelBothGiveTheTabBack() {
    bind(SIGN_IN);
    agent.fails("no_handover", "handover", "wait");

    Running first = agent.start("handover", "Sign in");
    Panel.press(owner, "#cancel");
    first.finish().fails("handover_cancelled");
    Running second = agent.start("handover", "Sign in");
    Panel.of(owner).close();
    second.finish().fails("handover_cancelled");

    assertThat(agent.ok("eval", "1 + 1")).isEqualTo("2");
  }

  @Test
  void doneSaysWhenTheSignInIsStillThere() {
    bind(SIGN_IN);
    Running waiting = agent.start("handover", "Sign in", "--until-url", "*/home");
    Panel.press(owner, "#done");

    JsonNode reply = waiting.finish().json();
    assertThat(reply.path("condition_met").asBoolean(true)).isFalse();
    assertThat(reply.at("/auth/kind").asText()).isEqualTo("sign_in");
  }

  @Test
  void aTimeoutCtrlCAndACrashOfTheHostLeaveTheTabWithTheOwner() {
    useOwnBrowser(new BrowserSetup());
    site.page(
        "/home",
        "<p id=ready hidden>Home</p><script>when('show', () => ready.hidden = false)</script>");
    OwnerTab tab = bind(SIGN_IN);

    agent.fails(
        "handover_timeout",
        "handover",
        "Sign in",
        "--until-selector",
        "#ready",
        "--timeout",
        "200");
    Running waiting = agent.start("handover", "wait");
    agent.fails("handover_in_progress", "eval", "1");
    waiting.interrupt();
    waiting.finish();
    agent.fails("handover_in_progress", "eval", "1");
    ProcessHandle.of(opencli.json("daemon", "status", "--json").findPath("pid").asLong())
        .orElseThrow()
        .destroyForcibly();
    Eventually.passes(() -> agent.fails("handover_in_progress", "eval", "1"));

    tab.navigate(site.url("/home"));
    agent.fails("handover_timeout", "handover", "wait", "--timeout", "400");
    site.cue("show");
    assertThat(agent.json("handover", "wait").path("url").asText()).isEqualTo(site.url("/home"));
  }

  @Test
  void theDestinationInAProvidersQueryIsNotTheDestination() {
    site.page("/authorize", SIGN_IN);
    site.page("/inbox", "<p>Inbox</p>");
    OwnerTab tab = bindUrl(site.url("provider", "/authorize?redirect_uri=" + site.url("/inbox")));

    agent.fails(
        "handover_timeout", "handover", "Sign in", "--until-url", "*/inbox", "--timeout", "400");
    tab.navigate(site.url("/inbox"));

    assertThat(agent.json("handover", "wait").path("url").asText()).isEqualTo(site.url("/inbox"));
  }

  @Test
  void theOwnerIsNotDisturbedForNothing() {
    OwnerTab tab = bind("<h1>Inbox</h1>");
    owner.lookAway();

    assertThat(
            agent.json("handover", "Sign in", "--until-text", "Inbox").path("already").asBoolean())
        .isTrue();
    agent.fails("invalid_selector", "handover", "Sign in", "--until-selector", "a[");
    agent.fails("usage_error", "handover", "Sign in", "--until-text", " ");

    assertThat(tab.isInFront()).isFalse();
    assertThat(Panel.isOpen(owner)).isFalse();
  }

  @Test
  void closingTheTabEndsTheWait() {
    OwnerTab tab = bind(SIGN_IN);
    Running waiting = agent.start("handover", "Sign in");
    Panel.of(owner);

    tab.close();

    waiting.finish().fails("bound_tab_gone");
    Eventually.holds("the panel has closed", () -> !Panel.isOpen(owner));
  }

  @Test
  void thePanelStandsBesideThePageAndLeavesItTheKeyboard() {
    useOwnBrowser(new BrowserSetup().headful());
    OwnerTab tab = bind("<input autofocus oninput=\"report('typed', this.value)\">");
    String windows = "chrome.windows.getAll()";
    int width = owner.inExtension(windows).at("/0/width").asInt();

    agent.ok("handover", "Please sign in to the mail", "--no-wait");
    Panel.of(owner);
    opencli.program("xdotool").withVariable("DISPLAY", owner.display()).ok("type", "kit");

    site.expect("typed", "kit");
    JsonNode both = owner.inExtension(windows);
    assertThat(both.at("/1/left").asInt())
        .isGreaterThanOrEqualTo(both.at("/0/left").asInt() + both.at("/0/width").asInt());
    Panel.press(owner, "#done");
    Eventually.passes(
        () -> assertThat(owner.inExtension(windows).at("/0/width").asInt()).isEqualTo(width));
    assertThat(tab.isInFront()).isTrue();
  }
}
