package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;

class LeaseIT extends EndToEnd {
  private static final String SEND =
      "<title>Mail</title><button onclick=\"report('sent')\">Send</button>";
  private static final String PRIVATE =
      "<title>Bank</title><button onclick=\"report('harm')\">Send</button>";

  @Test
  void releaseLeavesABoundTabAsItWas() {
    OwnerTab tab = bind(SEND);
    owner.lookAway();
    assertThat(badge(tab)).isEqualTo("ON");

    assertThat(agent.ok("close")).isEqualTo("Browser session tab lease released");

    assertThat(tab.url()).isEqualTo(site.url("/"));
    Eventually.holds(
        "the page knows again that it is hidden", () -> tab.eval("document.hidden").asBoolean());
    Eventually.holds("the badge has gone", () -> badge(tab).isEmpty());
    agent.fails("no_session", "click", "Send");
  }

  @Test
  void bindPicksByUrlTitleOrIdAndListsCandidates() {
    OwnerTab mail = owner.open(site.page("/mail", SEND));
    owner.open(site.page("/bank", PRIVATE));

    assertThat(agent.fails("tab_ambiguous", "bind", "--url", "*localhost*").path("candidates"))
        .hasSize(2);
    agent.fails("bound_tab_not_found", "bind", "--url", "*/news");
    assertThat(agent.json("bind").path("title").asText()).isEqualTo("Bank");
    assertThat(agent.json("bind", "--title", "MAI").path("title").asText()).isEqualTo("Mail");
    agent.ok("bind", "--tab", mail.targetId());
    agent.ok("click", "Send");

    site.expectExactly("sent", true);
    site.never("harm");
    assertThat(opencli.json("tabs"))
        .filteredOn(tab -> tab.has("session"))
        .singleElement()
        .matches(tab -> tab.path("page").asText().equals(mail.targetId()));
    assertThat(opencli.json("sessions").findValuesAsText("kind")).containsExactly("bound");
  }

  @Test
  void aTabHasOneHolderUntilItIsStolen() {
    bind(SEND);
    Agent other = newAgent();

    assertThat(other.fails("tab_leased", "bind").path("holder").asText())
        .isEqualTo(agent.session());
    other.ok("bind", "--steal");

    assertThat(agent.fails("bound_tab_gone", "click", "Send").path("reason").asText())
        .isEqualTo("stolen");
    other.ok("click", "Send");
    site.expectExactly("sent", true);
  }

  @Test
  void aClosedTabFailsClosedUntilTheNextBindOrUnbind() {
    OwnerTab tab = bind(SEND);
    owner.open(site.page("/bank", PRIVATE));
    tab.close();

    assertThat(agent.fails("bound_tab_gone", "click", "Send").path("effect").asText())
        .isEqualTo("none");
    agent.fails("bound_tab_gone", "open", site.url("/"));
    assertThat(owner.tabs()).hasSize(2);
    agent.ok("unbind");
    agent.fails("no_session", "click", "Send");
    site.never("harm");
  }

  @Test
  void aBoundSessionNavigatesAndReachesPopUpsButManagesNoTabs() {
    site.page("/popup", SEND);
    OwnerTab tab = bind(PRIVATE);
    agent.fails("bound_tab_mutation_blocked", "tab", "new");
    agent.fails("bound_tab_mutation_blocked", "tab", "select", tab.targetId());
    agent.fails("bound_tab_mutation_blocked", "tab", "close", tab.targetId());
    site.page("/links", "<a href=/popup target=_blank>More</a>");
    agent.ok("open", site.url("other", "/links"));

    String popup = agent.json("click", "More").at("/new_tab/page").asText();
    agent.ok("click", "Send", "--tab", popup);
    agent.fails("tab_not_found", "click", "Send", "--tab", owner.lookAway().targetId());
    agent.ok("unbind");

    site.expectExactly("sent", true);
    assertThat(tab.url()).isEqualTo(site.url("other", "/links"));
    assertThat(new OwnerTab(owner, popup).isOpen()).isTrue();
  }

  @Test
  void anOwnedSessionHoldsManyTabsInTheBackgroundAndLeavesNoneBehind() {
    OwnerTab front = owner.open(site.page("/bank", PRIVATE));
    String first = agent.json("open", site.page("/", SEND)).path("page").asText();
    String second =
        agent
            .json(
                "tab", "new", site.page("/two", "<button onclick='window.open(`/`)'>Pop</button>"))
            .path("page")
            .asText();
    assertThat(front.isInFront()).isTrue();
    agent.ok("click", "Pop");
    assertThat(agent.json("tab", "list")).hasSize(3);

    agent.ok("tab", "select", first, "--window", "foreground");
    assertThat(new OwnerTab(owner, first).isInFront()).isTrue();
    agent.ok("tab", "close", second);
    agent.ok("click", "Send");
    new OwnerTab(owner, first).close();
    agent.fails("tab_gone", "click", "Send");
    agent.ok("close");

    site.expectExactly("sent", true);
    assertThat(owner.tabs()).hasSize(2);
  }

  @Test
  void anOwnedTabWithUnsavedWorkIsStillClosed() {
    agent.ok(
        "open",
        site.page(
            "/",
            "<input aria-label=Note><script>onbeforeunload = e => e.preventDefault()</script>"));
    agent.ok("click", "Note");

    agent.ok("close");

    assertThat(owner.tabs()).hasSize(1);
  }

  @Test
  void anOwnedSessionExpiresAndABoundOneDoesNot() {

    owner.open(site.page("/", SEND));
    Agent bound = newAgent();
    bound.withVariable("OPENCLI_BROWSER_IDLE_TIMEOUT", "1").ok("bind");
    agent.withVariable("OPENCLI_BROWSER_IDLE_TIMEOUT", "1").ok("open", site.url("/"));

    Eventually.holds("the owned tab is closed", () -> owner.tabs().size() == 2);

    assertThat(agent.fails("no_session", "click", "Send").path("reason").asText())
        .isEqualTo("expired");
    bound.ok("click", "Send");
  }

  @Test
  void aBusyTabQueuesItsOwnCommandsAndDelaysNoOther() {
    bind(SEND);
    Running waiting = agent.start("eval", "report('waiting'); new Promise(() => {})");
    site.expect("waiting");
    Agent other = newAgent();

    other.ok("open", site.url("/"));
    other.ok("click", "Send");
    agent.fails("tab_busy", "click", "Send", "--timeout", "100");
    agent.ok("dialog", "list");
    agent.ok("unbind");

    waiting.finish().fails("no_session");
    site.expectExactly("sent", true);
  }

  @Test
  void aCrashOfTheHostEndsNoLeaseButARestartEndsAll() {
    useOwnBrowser(new BrowserSetup());
    bind(SEND);
    int before = agent.json("find", "--css", "button").at("/entries/0/ref").asInt();
    Agent job = newAgent();
    job.ok("open", site.url("/"));

    ProcessHandle.of(opencli.json("daemon", "status", "--json").findValue("pid").asLong())
        .orElseThrow()
        .destroyForcibly();
    Eventually.passes(() -> opencli.ok("tabs"));
    assertThat(agent.json("find", "--css", "button").at("/entries/0/ref").asInt())
        .isGreaterThan(before);
    job.ok("click", "Send");

    opencli.ok("daemon", "restart");
    assertThat(agent.fails("bound_tab_gone", "click", "Send").path("reason").asText())
        .isEqualTo("daemon_stopped");
    assertThat(owner.tabs()).hasSize(2);

    agent.ok("bind", "--title", "Mail");
    owner.restart();
    owner.open(site.page("/bank", PRIVATE));
    assertThat(agent.fails("bound_tab_gone", "open", site.url("/")).path("reason").asText())
        .isEqualTo("browser_exited");
  }

  private String badge(OwnerTab tab) {
    return owner.inExtension("chrome.action.getBadgeText({tabId: " + tab.id() + "})").asText();
  }
}
