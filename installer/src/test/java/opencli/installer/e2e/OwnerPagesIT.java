package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The popup, the options page and the approval window, used as their owner would. */
class OwnerPagesIT extends UnderPolicy {
  private static final String FORM =
      "<title>Inbox &lt;b&gt;(3)</title><input id=to aria-label=To><button id=send onclick=\"report('sent')\">Send</button>";

  @Test
  void thePopupBindsATabShowsItsActionsAndEndsTheLease() {
    OwnerTab popup = popupFor(owner.open(site.page("/", FORM)));
    shows(popup, "Connected", "No agent is using this browser.");

    keys(popup, agent.session(), Keys.ENTER);
    popup.element(".stop");
    agent.ok("click", "#send");
    shows(popup, agent.session(), "Inbox <b>(3)", "click button \"Send\"");

    keys(popup, Keys.TAB, Keys.TAB, Keys.ENTER);
    shows(popup, "No agent is using this browser.");
    assertThat(agent.fails("bound_tab_gone", "click", "#send").path("reason").asText())
        .isEqualTo("owner_stopped");
    site.expectExactly("sent", true);
  }

  @Test
  void thePopupDoesNotBindADeniedSite() {
    policy("{otherSites: 'deny'}");
    OwnerTab popup = popupFor(owner.open(site.page("/", FORM)));

    keys(popup, agent.session(), Keys.ENTER);
    shows(popup, "denies app.localhost");
    agent.fails("no_session", "get", "title");
  }

  @Test
  void aPauseInterruptsAndNoOtherNameGetsRoundIt() {
    OwnerTab tab = bind(FORM);
    OwnerTab popup = popupFor(tab);
    Running waiting = agent.start("wait", "text", "never", "--timeout", "20000");

    popup.element(".pause").click();
    denied("paused", waiting.finish());
    denied("paused", "click", "#send");
    agent.ok("unbind");
    denied("paused", "bind", "--tab", tab.targetId());
    denied("paused", newAgent().run("bind", "--tab", tab.targetId()));
    site.never("sent");

    Eventually.holds(
        "the lease is gone", () -> popup.eval("!document.querySelector('.stop')").asBoolean());
    popup.eval("document.querySelector('.pause').focus()");
    keys(popup, Keys.SPACE);
    Eventually.passes(() -> agent.ok("bind", "--tab", tab.targetId()));
  }

  @Test
  void pauseAllAndStopAllReachEverySession() {
    OwnerTab popup = popupFor(bind(FORM));
    Agent other = newAgent();
    other.ok("open", site.url("/"));

    popup.element("#pause-all").click();
    Eventually.passes(() -> denied("paused", other.run("get", "title")));
    denied("paused", newAgent().run("open", site.url("/")));
    popup.element("#pause-all").click();
    Eventually.passes(() -> other.ok("get", "title"));

    popup.element("#stop-all").click();
    Eventually.passes(() -> agent.fails("bound_tab_gone", "get", "title"));
    other.fails("bound_tab_gone", "open", site.url("/"));
  }

  @Test
  void theOptionsPageSetsRulesThatHoldAtOnce() {
    bind(FORM);
    OwnerTab options = owner.openExtensionPage("options.html");

    options.element("#site").sendKeys("two words\n");
    shows(options, "Enter one site");
    options.element("#site").clear();
    options.element("#site").sendKeys(" HTTP://App.localhost/inbox?x=1\n");
    Eventually.passes(() -> denied("site_denied", "get", "title"));

    options.element("#sites select").sendKeys(Keys.END);
    Eventually.passes(() -> agent.ok("get", "title"));
    new Actions(options.selenium())
        .keyDown(Keys.SHIFT)
        .sendKeys(Keys.TAB)
        .keyUp(Keys.SHIFT)
        .sendKeys(Keys.SPACE)
        .perform();
    Eventually.passes(() -> denied("site_read_only", "fill", "#to", "x"));

    options.element("#sites button").click();
    options.element("#safeMode").sendKeys(Keys.SPACE);
    Eventually.passes(() -> denied("safe_mode", "eval", "1"));
    agent.ok("fill", "#to", "x");
  }

  @Test
  void uploadsComeFromTheListedFoldersAndNeverFromHiddenOnes() throws IOException {
    bind("<input type=file onchange=\"report('got', this.files[0].name)\">");
    Path key = opencli.write(".ssh/id_test", "key");
    Path report = opencli.write("out/report.txt", "report");
    Files.createSymbolicLink(report.resolveSibling("photo.png"), key);
    opencli.write("notes.txt", "notes");

    denied("upload_folders", "upload", "input", ".ssh/id_test");
    denied("upload_folders", "upload", "input", "out/photo.png");
    OwnerTab options = owner.openExtensionPage("options.html");
    options.element("#folder").sendKeys(report.getParent() + "\n");
    Eventually.passes(() -> assertThat(agent.json("policy").has("upload_folders")).isTrue());
    denied("upload_folders", "upload", "input", "notes.txt");
    agent.ok("upload", "input", "out/report.txt");
    site.expectExactly("got", "report.txt");
  }

  @Test
  void aWriteWaitsForApprovalInAWindowThatNoSessionCanBind() {
    bind(FORM);
    policy("{askBeforeWrites: true}");
    agent.ok("get", "title");

    Running declined = agent.start("click", "#send");
    OwnerTab window = question();
    shows(window, "make a change on app.localhost", "button \"Send\"");
    Agent other = newAgent();
    other.fails("bound_tab_not_found", "bind", "--tab", window.targetId());
    other.fails("usage_error", "open", Owner.EXTENSION + "approve.html");
    window.close();
    assertThat(denied("ask_before_writes", declined.finish()).path("effect").asText())
        .isEqualTo("none");
    site.never("sent");

    for (String button : List.of("#once", "#session")) {
      Running approved = agent.start("click", "#send");
      answer(button);
      approved.finish().ok();
    }
    agent.ok("click", "#send");
    site.expectExactly("sent", true, true, true);
  }

  @Test
  void anUnansweredQuestionIsWithdrawn() {
    bind(FORM);
    policy("{askBeforeWrites: true}");

    assertThat(
            denied("ask_before_writes", "click", "#send", "--timeout", "300")
                .path("answer")
                .asText())
        .isEqualTo("none");
    Eventually.passes(
        () -> assertThat(owner.tabs()).noneMatch(tab -> tab.url().contains("approve.html")));
    Running abandoned = agent.start("click", "#send");
    question();
    agent.ok("unbind");
    assertThat(abandoned.finish().status()).isOne();
    site.never("sent");
  }

  @Test
  void scriptInOurPageWorldCanNeitherChangeThePolicyNorGiveOrders() {
    OwnerTab tab = bind(FORM);
    JsonNode outcomes =
        owner.inExtension(
            """
        chrome.scripting.executeScript({ target: { tabId: %d }, func: async () => {
          const tried = await Promise.allSettled([
            (async () => chrome.storage.local.set({ policy: { paused: true } }))(),
            chrome.runtime.sendMessage({ owner: "stop", params: {} }),
          ]);
          return tried.map((each) => each.status);
        } }).then(([frame]) => frame.result)
        """
                .formatted(tab.id()));

    assertThat(outcomes.path(0).asText()).isEqualTo("rejected");
    agent.ok("click", "#send");
  }

  @Test
  void theShortcutStopsAll() {
    useOwnBrowser(new BrowserSetup().headful());
    bind(FORM);

    Terminal keyboard = opencli.withVariable("DISPLAY", owner.display()).program("xdotool");
    Eventually.passes(
        () -> {
          keyboard.ok("key", "alt+shift+s");
          agent.fails("bound_tab_gone", "get", "title");
        });
  }

  @Test
  void theFirstRunPageSaysWhatIsMissingUntilItIsThere() {
    useOwnBrowser(new BrowserSetup());
    String profile = owner.profileFolder().toString();
    assertThat(owner.tabs()).hasSize(1);

    opencli.ok("uninstall", "--user-data-dir", profile);
    owner.inExtension("chrome.storage.local.remove('welcomed')");
    opencli.run("daemon", "restart", "--timeout", "100");
    OwnerTab welcome = owner.tabAt("welcome.html");
    shows(welcome, "Not connected", "opencli install");

    opencli.ok("install", "--user-data-dir", profile);
    shows(welcome, "Connected");
  }

  private OwnerTab popupFor(OwnerTab tab) {
    OwnerTab popup = owner.openExtensionPage("popup.html?tab=" + tab.id());
    popup.element("#sessions li");
    return popup;
  }

  private static void keys(OwnerTab page, CharSequence... keys) {
    new Actions(page.selenium()).sendKeys(keys).perform();
  }
}
