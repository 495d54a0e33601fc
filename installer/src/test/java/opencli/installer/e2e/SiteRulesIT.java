package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Site rules, judged by what reaches the server of {@code bank.localhost}. */
class SiteRulesIT extends UnderPolicy {
  private static final String BALANCE = "Balance 4711";
  private static final String LINKS =
      """
      <a id="direct" href="//bank.localhost:{PORT}/account">Bank</a>
      <a id="hop" href="/hop">Hop</a>
      <a id="blank" target="_blank" href="//bank.localhost:{PORT}/account">New tab</a>
      <button id="popup" onclick="window.open('/hop', '', 'noopener')">Pop-up</button>
      <script>when('leave', () => { location = '//bank.localhost:{PORT}/account' })</script>
      """;
  private static final String FRAMED =
      """
      <button id="own" onclick="report('own')">Own</button>
      <iframe src="//bank.localhost:{PORT}/account" style="position: fixed; left: 0; top: 100px; border: 0"></iframe>
      """;

  private String bank;

  @BeforeEach
  void serveTheBank() {
    site.page(
        "/account",
        """
        <title>Balance 4711</title><p>Balance 4711</p>
        <button onclick="report('paid')" style="position: fixed; inset: 0; width: 100%; opacity: .5">Pay</button>
        """);
    bank = site.url("bank", "/account");
    site.on("/hop", Answer.redirect(bank));
  }

  @Test
  void aDeniedSiteIsNeitherListedNorBoundNorOpened() {
    owner.open(bank);
    bankIs("deny");

    assertThat(opencli.ok("tabs")).doesNotContain("bank.localhost");
    assertThat(denied("site_denied", "bind").path("message").asText())
        .contains("rule for bank.localhost");
    denied("site_denied", "bind", "--url", "*bank*");
    denied("site_denied", "open", site.url("www.BANK", "/account"));
    denied("site_denied", "open", bank.replace(".localhost", ".localhost."));
    denied("site_denied", "open", site.url("/hop"));
    assertThat(agent.run("open", bank.replace("bank", "b%61nk")).status()).isNotZero();

    assertThat(site.visits("/account")).hasSize(1);
  }

  @Test
  void noLinkRedirectScriptOrPopUpReachesADeniedSite() {
    OwnerTab tab = bind(LINKS);
    bankIs("deny");

    for (String link : List.of("#direct", "#hop")) {
      assertThat(denied("site_denied", "click", link).path("effect").asText()).isEqualTo("unknown");
      denied("site_denied", "get", "title");
      agent.ok("back");
    }
    for (String opener : List.of("#blank", "#popup")) {
      String opened = agent.json("click", opener).at("/new_tab/page").asText();
      Eventually.passes(() -> denied("site_denied", "get", "title", "--tab", opened));
    }
    site.cueWithoutWaiting("leave");
    Eventually.passes(() -> denied("site_denied", "get", "title"));
    assertThat(site.visits("/account")).isEmpty();

    agent.ok("unbind");
    Eventually.passes(
        () -> {
          tab.navigate(bank);
          assertThat(site.visits("/account")).isNotEmpty();
        });
  }

  @Test
  void aNewRuleHoldsForATabThatIsAlreadyBound() {
    bindUrl(bank);
    bankIs("deny");

    denied("site_denied", "get", "text", "p");
    assertThat(agent.ok("tab", "list") + opencli.ok("sessions") + opencli.ok("tabs"))
        .doesNotContain(BALANCE, "/account");
    agent.ok("open", site.page("/", "<p>Elsewhere"));
    assertThat(agent.ok("get", "text", "p")).contains("Elsewhere");
  }

  @Test
  void aDeniedFrameIsNeitherReadNorActedIn() {
    bind(FRAMED);
    String pay = agent.ref("Pay");
    bankIs("deny");

    assertThat(agent.ok("state") + agent.ok("extract")).contains("Own").doesNotContain(BALANCE);
    denied("site_denied", "click", pay);
    denied("site_denied", "click", "--at", "50,150");
    denied("site_denied", "screenshot");
    assertThat(
            agent
                .fails("semantic_not_found", "click", "--text", "Pay", "--timeout", "300")
                .path("frame_not_searched")
                .asText())
        .contains("denies bank.localhost");
    agent.run("click", "iframe", "--timeout", "500");
    agent.ok("click", "#own");
    agent.ok("keys", "Tab");
    agent.run("keys", "Enter");
    site.never("paid");

    agent.ok("reload");
    agent.ok("screenshot", "page.png");
    agent.ok("click", "#own");
    assertThat(site.visits("/account")).hasSize(1);
  }

  @Test
  void aReadOnlySiteIsReadButNotActedInEvenAsAFrame() {
    bankIs("read-only");
    bind(FRAMED);

    assertThat(agent.ok("state")).contains(BALANCE);
    denied("site_read_only", "click", agent.ref("Pay"));
    denied("site_read_only", "click", "--at", "50,150");
    agent.ok("click", "#own");
    agent.ok("open", bank);
    assertThat(denied("site_read_only", "click", "button").path("effect").asText())
        .isEqualTo("none");
    site.never("paid");
  }

  @Test
  void fetchFollowsTheRulesThroughRedirects() {
    String api = site.on("/api", Answer.json("{}").header("Access-Control-Allow-Origin", "*"));
    String secret = api.replace("app.", "secret.app.");
    site.on("/away", Answer.redirect(secret));
    bind("<p>App");
    policy(
        "{sites: [{site: 'secret.app.localhost', admission: 'deny'}, {site: 'app.localhost', admission: 'allow', readOnly: true}]}");

    denied("site_denied", "fetch", secret);
    agent.run("fetch", "/away");
    denied("site_read_only", "fetch", "/api", "--method", "POST");
    assertThat(site.visits("/api")).isEmpty();
    assertThat(agent.json("fetch", "/api").path("status").asInt()).isEqualTo(200);
  }

  @Test
  void anAskFirstSiteIsShownByOriginUntilTheOwnerAllowsIt() {
    owner.open(bank);
    bankIs("ask");
    assertThat(opencli.ok("tabs")).contains("bank.localhost").doesNotContain(BALANCE, "/account");

    Running refused = agent.start("bind", "--url", "*bank*");
    shows(question(), "use bank.localhost?", agent.session());
    answer("#deny");
    denied("site_ask_first", refused.finish());

    Running allowed = agent.start("bind", "--url", "*bank*");
    answer("#session");
    allowed.finish().ok();
    assertThat(agent.ok("get", "title")).isEqualTo(BALANCE);
  }

  @Test
  void aLinkOrRedirectToAnAskFirstSiteWaitsForTheOwner() {
    bind(LINKS);
    bankIs("ask");

    Running click = agent.start("click", "#direct");
    question();
    assertThat(site.visits("/account")).isEmpty();
    answer("#session");
    assertThat(click.finish().ok()).contains(BALANCE);

    Agent second = newAgent();
    Running open = second.start("open", site.url("/hop"));
    answer("#session");
    open.finish().ok();
    assertThat(second.ok("get", "title")).isEqualTo(BALANCE);
    assertThat(site.visits("/hop")).hasSize(1);
  }

  @Test
  void eachTabOfAnOwnedSessionIsFenced() {
    bankIs("deny");
    agent.ok("open", site.page("/", LINKS));

    assertThat(agent.json("tab", "new", site.page("/second", LINKS)).path("url").asText())
        .endsWith("/second");
    denied("site_denied", "tab", "new", site.url("/hop"));
    denied("site_denied", "click", "#direct");
    assertThat(site.visits("/account")).isEmpty();
  }

  @Test
  void theOwnerCanGoAnywhereDuringAHandOverButTheSessionCannotFollow() {
    OwnerTab tab = bind(LINKS);
    agent.ok("bind", "--allow", "app.localhost");

    Running handover = agent.start("handover", "Sign in", "--until-url", "*/back");
    owner.tabAt(Owner.EXTENSION);
    tab.navigate(bank);
    Eventually.passes(() -> assertThat(site.visits("/account")).hasSize(1));
    tab.navigate(site.page("/back", LINKS));
    handover.finish().ok();

    denied("session_allow", "click", "#direct");
    assertThat(site.visits("/account")).hasSize(1);
  }

  @Test
  void allowOnlyNarrowsAndLastsUntilUnbind() {
    owner.open(site.page("/", LINKS));
    agent.ok("bind", "--allow", "app.localhost:" + site.port());

    agent.ok("bind");
    denied("session_allow", "open", bank, "--allow", "bank.localhost", "--allow", "app.localhost");
    denied("session_allow", "click", "#hop");
    agent.ok("open", site.url("/"));
    assertThat(site.visits("/account")).isEmpty();

    agent.ok("unbind");
    agent.ok("open", bank);
  }
}
