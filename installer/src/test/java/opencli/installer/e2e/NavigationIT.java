package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class NavigationIT extends EndToEnd {
  @Test
  void openReportsWhereItEndedUpAndANetworkErrorFails() {
    site.on("/old", Answer.redirect("/hop"));
    site.page("/hop", "<script>location.replace('/missing')</script>");
    site.on("/missing", Answer.html("<title>Gone</title>").status(404));

    JsonNode opened = agent.json("open", site.url("/old"));

    assertThat(
            List.of(
                opened.path("url").asText(),
                opened.path("status").asText(),
                opened.path("title").asText()))
        .containsExactly(site.url("/missing"), "404", "Gone");
    assertThat(
            agent
                .fails("navigation_failed", "open", "http://127.0.0.1:1/")
                .path("message")
                .asText())
        .contains("net::ERR");
    agent.fails("navigation_failed", "reload");
    agent.fails("usage_error", "open", "file:///etc/passwd");
    newAgent().fails("navigation_failed", "open", "http://127.0.0.1:1/");
    assertThat(owner.tabs()).hasSize(2);
  }

  @Test
  void historyAndReloadWaitForTheirPage() {
    bind("<title>One</title><button onclick=\"report('hit')\">Go</button>");
    site.page("/two", "<title>Two</title>");
    agent.ok("open", site.url("other", "/two"));
    agent.ok("open", site.url("other", "/two"));
    agent.ok("open", site.url("other", "/two#end"));
    assertThat(site.visits("/two")).hasSize(1);

    agent.ok("back");
    assertThat(agent.json("back", "--json").path("title").asText()).isEqualTo("One");
    agent.ok("click", "Go");
    agent.fails("no_history", "back");
    assertThat(agent.ok("forward")).startsWith("Navigated forward").contains("Two");
    agent.ok("reload", "--hard");

    assertThat(site.visits("/two").get(site.visits("/two").size() - 1).header("Cache-Control"))
        .isEqualTo("no-cache");
    site.expectExactly("hit", true);
  }

  @Test
  void anActionSaysWhatFollowed() {
    site.on(
        "/slow",
        Answer.html("<title>Slow</title><form action=/done><input id=q name=q></form>")
            .afterMillis(400));
    site.on("/done", Answer.html("<title>Done</title>").afterMillis(200));
    site.on(
        "/file",
        Answer.text("text/csv", "a,b")
            .header("Content-Disposition", "attachment; filename=sums.csv"));
    site.on("/empty", Answer.text("text/plain", "").status(204));
    site.on("/pane", Answer.html("<p>In the pane").afterMillis(300));
    bind(
        """
        <a href=/slow>Slow</a> <a href=/file>File</a> <a href=/empty>Empty</a> <a href="javascript:void 0">Nothing</a> <a href=/pane target=pane>Pane</a>
        <button onclick="history.pushState(0, '', '/routed')">Route</button><iframe name=pane></iframe>
        """);
    owner.lookAway();

    assertThat(agent.json("click", "File").at("/download/filename").asText()).isEqualTo("sums.csv");
    assertThat(agent.json("click", "Empty").has("navigation")).isFalse();
    assertThat(agent.json("click", "Nothing").has("navigation")).isFalse();
    agent.ok("click", "Pane");
    agent.ok("assert", "text", "In the pane", "--timeout", "0");
    assertThat(agent.json("click", "Route").at("/navigation/url").asText()).endsWith("/routed");
    assertThat(agent.json("click", "Slow", "--button", "middle").at("/new_tab/page").asText())
        .hasSize(32);
    assertThat(agent.json("click", "Slow").at("/navigation/title").asText()).isEqualTo("Slow");
    agent.ok("fill", "#q", "x");
    assertThat(agent.json("keys", "Enter", "--json").at("/navigation/url").asText())
        .endsWith("/done?q=x");
  }

  @Test
  void aClickWhosePageIsTooSlowHasStillHappened() {
    site.on("/never", Answer.html("").afterMillis(20_000));
    bind("<a href=/never>Wait</a>");

    assertThat(
            agent.json("click", "Wait", "--timeout", "2500").at("/navigation/loading").asBoolean())
        .isTrue();
  }

  @Test
  void aClickThatClosesItsTabHasStillHappened() {
    site.page("/popup", "<button onclick=\"report('allowed'); window.close()\">Allow</button>");
    bind("<button onclick=\"window.open('/popup')\">Connect</button>");
    String popup = agent.json("click", "Connect").at("/new_tab/page").asText();

    agent.ok("click", "Allow", "--tab", popup);

    site.expectExactly("allowed", true);
  }

  @Test
  void closedShadowRootsAreSeenInPagesThatArriveWhileAWaitLooks() {
    site.page(
        "/hop",
        """
        <div id=box></div><script>
        const hop = Number(location.hash.slice(1));
        box.attachShadow({mode: 'closed'}).innerHTML = `<b>Hop ${hop}.</b>`;
        when('leave' + hop, () => setTimeout(() => location = `http://hop${hop + 1}.localhost:{PORT}/hop#${hop + 1}`, hop * 5));
        </script>
        """);
    bindUrl(site.url("hop0", "/hop#0"));

    for (int hop = 0; hop < 12; hop++) {
      site.cueWithoutWaiting("leave" + hop);
      agent.ok("wait", "text", "Hop " + (hop + 1) + ".");
    }
  }

  @Test
  void stateIsAppendedOnceTheRequestsOfTheActionHaveEnded() {
    site.on("/data", Answer.text("text/plain", "Three new mails").afterMillis(250));
    bind(
        "<h1>Inbox</h1><button onclick=\"fetch('/data').then(r => r.text()).then(t => out.textContent = t)\">Refresh</button><p id=out>");
    agent.ok("state");

    assertThat(agent.json("click", "Refresh", "--state").path("state").asText())
        .contains("Three new mails");
  }

  @Test
  void waitsFollowThePageAcrossNavigations() {
    site.on("/data", Answer.text("text/plain", "").afterMillis(300));
    site.page(
        "/next",
        """
        <p class=spinner>Loading</p><div id=host></div>
        <script>fetch('/data').then(() => { document.querySelector('.spinner').hidden = true; host.attachShadow({mode: 'closed'}).innerHTML = '<b>All done</b>'; })</script>
        """);
    bind(
        "<p hidden>All done</p><script>when('go', () => setTimeout(() => location = 'http://other.localhost:{PORT}/next', 200))</script>");
    agent.fails("timeout", "wait", "text", "All done", "--timeout", "100");
    agent.fails("timeout", "wait", "selector", "p", "--visible", "--timeout", "0");
    site.cue("go");

    assertThat(agent.ok("wait", "selector", ".spinner")).isEqualTo("Element \".spinner\" appeared");
    agent.ok("wait", "url", "*/next");
    agent.ok("wait", "idle");
    agent.ok("wait", "text", "All done", "--timeout", "0");
    agent.ok("wait", "selector", ".spinner", "--gone");
    agent.ok("wait", "text", "Loading", "--gone");
    agent.ok("wait", "load");
    assertThat(agent.ok("wait", "time", "0.1")).isEqualTo("Waited 0.1s");
  }

  @Test
  void assertionsRetryAndSayWhatTheySaw() {
    bind(
        """
        <h1>Inbox</h1><input value=x><input id=pin type=password value=1234><ul id=list><li>a</ul>
        <script>when('more', () => setTimeout(() => list.innerHTML += '<li>b', 200))</script>
        """);
    site.cue("more");

    agent.ok("assert", "count", "li", "2");
    agent.ok("assert", "visible", "--role", "heading");
    agent.ok("assert", "hidden", ".none");
    agent.ok("assert", "text", "h1", "Inb");
    agent.ok("assert", "value", "input", "x");
    agent.ok("assert", "url", "localhost");
    assertThat(
            agent
                .fails(
                    "assertion_failed", "assert", "text", "h1", "Inb", "--exact", "--timeout", "0")
                .path("actual")
                .asText())
        .isEqualTo("Inbox");
    agent.fails("assertion_failed", "assert", "hidden", "h1", "--timeout", "0");
    agent.fails("usage_error", "assert", "value", "#pin", "1234");
  }

  @Test
  void aNavigationThatTheClickPutsOffIsAwaited() {
    site.page("/next", "<title>Next</title>");
    bind("<button onclick=\"setTimeout(() => location = '/next')\">Go</button>");

    assertThat(agent.json("click", "Go").at("/navigation/title").asText()).isEqualTo("Next");
  }

  @Test
  void aNoticeThatCannotBeSeenYetHasNotAppeared() {
    OwnerTab tab = bind("<p id=toast style='opacity:0;text-transform:uppercase'>Saved</p>");

    agent.fails("timeout", "wait", "text", "SAVED", "--timeout", "0");
    agent.fails("assertion_failed", "assert", "visible", "p", "--timeout", "0");
    tab.eval("toast.style.opacity = 1");
    agent.ok("wait", "text", "SAVED");
  }
}
