package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

/** The stage that all other end-to-end tests stand on, and an example of how to write one. */
class StageIT extends EndToEnd {
  @Test
  void aClickInABackgroundTabIsJudgedByWhatThePageRecorded() {
    OwnerTab tab =
        bind(
            """
            <button id="save" onclick="report('saved', event.isTrusted)">Save</button>
            <button onclick="report('deleted')">Delete</button>
            <script>when('lock', () => { save.disabled = true; })</script>
            """);
    owner.lookAway();

    agent.ok("click", "#save");
    site.cue("lock");
    assertThat(agent.run("click", "#save", "--timeout", "200").status()).isOne();

    site.expectExactly("saved", true);
    site.never("deleted");
    assertThat(tab.isInFront()).isFalse();
  }

  @Test
  void aBackgroundTabIsHiddenAndPopUpsAreBlockedAsInAPersonsBrowser() {
    OwnerTab tab = owner.open(site.page("/", "<script>report('opened', !!open('/'))</script>"));
    assertThat(tab.isInFront()).isTrue();
    owner.lookAway();

    site.expect("opened", false);
    Eventually.holds("hidden", () -> tab.eval("document.hidden").asBoolean());
  }

  @Test
  void theSiteServesPackagesSocketsAndForms() {
    site.bundle("/app.js", "import {version} from 'react'; report('react', version)");
    site.webSocket("/echo", message -> List.of(message + "!"));
    site.on("/sent", visit -> Answer.html("<script>report('sent')</script>").afterMillis(10));
    String html =
        """
        <form action="/sent" method="post"><input name="to"></form>
        <script src="/app.js"></script>
        <script src="/lib/sortablejs/Sortable.js"></script>
        <script>
          const socket = new WebSocket('ws://other.localhost:{PORT}/echo');
          socket.onopen = () => socket.send(typeof Sortable);
          socket.onmessage = event => report('echo', event.data);
          when('go', () => report('went'));
        </script>
        """;
    OwnerTab tab = owner.open(site.page("/", html));

    site.expect("echo", "function!");
    assertThat(site.expect("react").asText()).startsWith("19.");
    site.never("went");
    site.cue("go");
    site.expect("went");
    tab.element("input").sendKeys("Zoë\n");
    site.expect("sent");
    assertThat(site.visits("/sent").get(0).parameter("to")).isEqualTo("Zoë");
  }

  @Test
  void aHeadfulWindowCanBeMinimized() {
    useOwnBrowser(new BrowserSetup().headful());
    OwnerTab tab = owner.open(site.page("/", "<p>Text"));

    owner.inExtension(
        "chrome.windows.getAll().then(([w]) => chrome.windows.update(w.id, {state: 'minimized'}))");

    Eventually.holds("hidden", () -> tab.eval("document.hidden").asBoolean());
  }
}
