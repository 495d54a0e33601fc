package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

/** A browser that its owner goes on using. */
class BusyBrowserIT extends EndToEnd {
  private static final String SEND =
      "<button onclick=\"report('sent')\" onmouseenter=\"report('hovered')\">Send</button>";

  @Test
  void aFrozenTabIsThawed() {
    OwnerTab tab = owner.open(site.page("/", SEND));
    owner.lookAway();
    tab.cdp("Page.setWebLifecycleState", Map.of("state", "frozen"));

    agent.ok("bind", "--tab", tab.targetId());
    agent.ok("click", "Send");

    site.expectExactly("sent", true);
  }

  @Test
  void aDiscardedTabIsLoadedAgainAndKeepsItsLease() {
    useOwnBrowser(new BrowserSetup());
    int id = bind(SEND).id();
    owner.lookAway();
    owner.inExtension("chrome.tabs.discard(" + id + ")");

    assertThat(agent.json("click", "Send").path("notice").asText()).contains("discarded");

    site.expectExactly("sent", true);
  }

  @Test
  void aCrashedTabSaysSoAndReloadRevivesIt() {
    useOwnBrowser(new BrowserSetup());
    OwnerTab tab = bind(SEND);
    owner.inExtension("void chrome.debugger.sendCommand({tabId: " + tab.id() + "}, 'Page.crash')");

    Eventually.passes(() -> agent.fails("tab_crashed", "eval", "1"));
    agent.ok("reload");
    agent.ok("click", "Send");

    site.expectExactly("sent", true);
  }

  @Test
  void aBrowserPageIsRefusedAndTheBindingOutlastsIt() {
    OwnerTab tab = bind(SEND);
    tab.showBrowserPage();

    Eventually.passes(() -> agent.fails("bound_tab_not_debuggable", "eval", "1"));
    newAgent().fails("bound_tab_not_found", "bind");
    agent.ok("open", site.url("/"));
    agent.ok("click", "Send");

    site.expectExactly("sent", true);
  }

  @Test
  void anEndlessScriptEndsInATimeoutAndDelaysNoRelease() {
    bindUrl(
        site.page(
                "/",
                SEND + "<script>when('spin', () => setTimeout(() => { for (;;); }, 50))</script>")
            .replace("app.", "spin."));
    site.cue("spin");

    Eventually.passes(() -> agent.fails("timeout", "eval", "1", "--timeout", "100"));
    assertThat(agent.fails("timeout", "click", "Send", "--timeout", "100").path("effect").asText())
        .isEqualTo("none");
    agent.ok("unbind");
  }

  @Test
  void aDialogThatWasOpenBeforeTheBindingIsLeftToTheOwner() {
    owner.openWithoutWaiting(
        site.page(
                "/",
                "<script>onload = () => setTimeout(() => { report('asking'); report('answer', confirm('Sure?')); })</script>")
            .replace("app.", "ask."));
    site.expect("asking");

    assertThat(agent.json("bind", "--timeout", "500").path("warning").asText()).contains("dialog");
    agent.fails("page_unresponsive", "eval", "1", "--timeout", "200");
    site.never("answer");
  }

  @Test
  void aPageIsNotCalledUnresponsiveForWantOfTimeToAskIt() {
    owner.open(site.page("/", SEND));

    assertThat(agent.json("bind", "--timeout", "0").has("warning")).isFalse();
  }

  @Test
  void aMinimizedWindowTakesCommandsAndStaysMinimized() {
    useOwnBrowser(new BrowserSetup().headful());
    bind(SEND + "<input aria-label=Note oninput=\"report('note', value)\">");
    owner.lookAway();
    owner.inExtension(
        "chrome.windows.getAll().then(([w]) => chrome.windows.update(w.id, {state: 'minimized'}))");

    agent.ok("hover", "Send");
    agent.ok("fill", "Note", "hi");
    agent.ok("click", "Send");
    agent.ok("screenshot", "shot.png");

    site.expect("hovered");
    site.expectExactly("sent", true);
    site.expect("note", "hi");
    assertThat(owner.inExtension("chrome.windows.getAll()").at("/0/state").asText())
        .isEqualTo("minimized");
  }

  @Test
  void dismissingChromesDebuggingBarEndsEveryLease() {
    useOwnBrowser(new BrowserSetup().headful());
    OwnerTab tab = owner.open(site.page("/", SEND));
    Agent job = newAgent();
    agent.ok("bind");
    job.ok("open", site.url("/"));

    // The bar's close button lies at the right end, just above the page.
    Eventually.passes(
        () -> {
          JsonNode at =
              tab.eval("[screenX + outerWidth - 28, screenY + outerHeight - innerHeight - 30]");
          opencli
              .program("xdotool")
              .withVariable("DISPLAY", owner.display())
              .ok("mousemove", at.get(0).asText(), at.get(1).asText(), "click", "1");
          assertThat(opencli.json("sessions").findValuesAsText("ended"))
              .containsExactly("owner_stopped", "owner_stopped");
        });

    agent.fails("bound_tab_gone", "click", "Send");
    job.fails("bound_tab_gone", "open", site.url("/"));
    site.never("sent");
    assertThat(tab.isOpen()).isTrue();
  }

  @Test
  void whatAClickAnimatesInABackgroundTabKeepsGettingFrames() {
    bind(
        """
    <button onclick="step(90)">Open</button><p id=menu hidden>Archive</p><script>
    function step(left) { document.body.style.marginLeft = left + 'px'; left ? requestAnimationFrame(() => step(left - 1)) : menu.hidden = false }
    </script>
    """);
    owner.lookAway();

    agent.ok("click", "Open");
    assertThat(agent.ok("wait", "text", "Archive", "--timeout", "30000")).contains("appeared");
  }
}
