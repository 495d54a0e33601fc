package opencli.installer.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import opencli.installer.e2e.handover.Panel;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;

class WorkflowIT extends Mapped {
  private static final String FORM =
      """
      <form onsubmit="event.preventDefault(); report('sent', this.to.value); said.textContent = 'Sent to ' + this.to.value">
        <label>To <input name=to></label> <button>Send</button>
      </form>
      <p id=said></p>
      <button data-id='a"] b' onclick="report('picked', this.dataset.id)">Pick</button>
      <input id=code oninput="report('code'); this.value = 'no'">
      <script>when('archive', () => document.body.append('Archived'))</script>
      """;
  private static final String SEND = "fill --label To {to}\nclick --role button --name Send\n";

  @Test
  void aValueIsTextWhereverItLandsAndResultsComeBack() {
    bind("<p>Start");
    site.page("/form", FORM);
    workflow(
        "{to: {}, id: {default: 'a\"] b'}}",
        "open /form?q={to}\n"
            + SEND
            + "click '[data-id=\"{id}\"]'\nsaid = get text #said\nwait text {said}\nsize = eval \"'{to}'.length\"");
    String to = "--nth 1 || 'x\" {id} &a=天";

    JsonNode results = agent.json("workflow", "run", "send", "--param", "to=" + to).path("results");

    site.expectExactly("sent", to);
    site.expect("picked", "a\"] b");
    assertThat(site.visits("/form").get(0).parameter("q")).isEqualTo(to);
    assertThat(results.path("said").asText()).isEqualTo("Sent to " + to);
    assertThat(results.path("size").asInt()).isEqualTo(to.length());
  }

  @Test
  void nothingRunsOnADryRunOrWithABadParameter() {
    bind(FORM);
    workflow("[to, n]", SEND + "click Pick --nth {n}");

    JsonNode plan =
        agent.json("workflow", "run", "send", "--param", "to=a b", "--param", "n=0", "--dry-run");
    agent.fails("usage_error", "workflow", "run", "send", "--param", "to=a");
    agent.fails("usage_error", "workflow", "run", "send", "--param", "to=a", "--param", "n=first");
    agent.fails(
        "usage_error",
        "workflow",
        "run",
        "send",
        "--param",
        "to=a",
        "--param",
        "n=0",
        "--param",
        "cc=b");

    assertThat(plan.at("/steps/0/run").asText()).isEqualTo("fill --label To 'a b'");
    site.never("sent");
  }

  @Test
  void stopsWhereThePageDiffersAndResumesWithoutRepeatingAWrite() {
    bind(FORM);
    map(
        "pitfalls.md",
        "### pitfall:other\nsymptom: a banner\n### pitfall:slow\nsymptom: Archived comes late\nworkaround: wait");
    Path file =
        workflow(
            "[to]", SEND + "said = get text #said\nwait text Archived --timeout 200\nclick Pick");

    JsonNode error =
        agent.fails("workflow_step_failed", "workflow", "run", "send", "--param", "to=ada");

    assertThat(error.path("step").asInt()).isEqualTo(4);
    assertThat(error.path("at").asText()).isEqualTo(file + ":9");
    assertThat(error.path("expected").asText()).isEqualTo("wait text Archived --timeout 200");
    assertThat(error.at("/seen/code").asText()).isEqualTo("timeout");
    assertThat(error.path("state").asText()).contains("Sent to ada");
    assertThat(error.at("/pitfall/id").asText()).isEqualTo("slow");
    assertThat(error.path("hint").asText())
        .isEqualTo("opencli browser " + agent.session() + " workflow run app/send --resume");
    assertThat(file).content().contains("stale: true");
    agent.fails("workflow_changed", "workflow", "run", "send", "--resume", "--param", "to=bob");

    site.cue("archive");
    assertThat(agent.json("workflow", "run", "app/send", "--resume").at("/results/said").asText())
        .isEqualTo("Sent to ada");
    site.expectExactly("sent", "ada");
    site.expect("picked");
    assertThat(file).content().doesNotContain("stale");
    agent.fails("workflow_nothing_to_resume", "workflow", "run", "send", "--resume");
  }

  @Test
  void theFailedStepMayBeMendedButNotTheOnesThatRan() {
    bind(FORM);
    workflow("[to]", SEND + "click Choose --timeout 0");
    agent.fails("workflow_step_failed", "workflow", "run", "send", "--param", "to=ada");

    workflow("[to]", "wait load\n" + SEND + "click Pick");
    agent.fails("workflow_changed", "workflow", "run", "send", "--resume");
    workflow("[to]", SEND + "click Pick");
    agent.ok("workflow", "run", "send", "--resume");

    site.expect("picked");
    site.expectExactly("sent", "ada");
  }

  @Test
  void aWriteOfUnknownEffectIsNotResumedUnasked() {
    bind(FORM);
    workflow("[]", "fill #code 1 --timeout 300\nclick Pick");
    agent.fails("workflow_step_failed", "workflow", "run", "send");
    int entries = site.reports("code").size();

    agent.fails("workflow_effect_unknown", "workflow", "run", "send", "--resume");
    agent.ok("workflow", "run", "send", "--resume", "--skip");

    site.expect("picked");
    assertThat(site.reports("code")).hasSize(entries);
  }

  @Test
  void anInterruptedRunResumesAndIsNotMarkedStale() {
    bind(FORM);
    Path file = workflow("[to]", SEND + "eval \"report('waiting')\"\nwait text Archived");
    Running run = agent.start("workflow", "run", "send", "--param", "to=ada");
    site.expect("waiting");
    agent.fails("tab_busy", "get", "title", "--timeout", "200");
    run.interrupt();
    run.finish();

    site.cue("archive");
    agent.ok("workflow", "run", "send", "--resume");

    site.expectExactly("sent", "ada");
    assertThat(file).content().doesNotContain("stale");
  }

  @Test
  void anActionsConditionsAreCheckedAndItIsWhatIsMarked() {
    bind(FORM);
    String action =
        """
        ---
        url_patterns: [/]
        ---
        ### action:post
        pre: signed in
        pre: `assert value --label To {who} --timeout 0`
        do: opencli mail post <id> || click `form button`
        post: wait text 'Sent to {who}' --timeout 500
        recover: fill the form first
        """;
    Path page = map("pages/form.md", action);
    workflow("[to]", "action:post in pages/form.md who={to}");

    JsonNode error =
        agent.fails("workflow_step_failed", "workflow", "run", "send", "--param", "to=ada");
    site.never("sent");
    assertThat(error.path("message").asText()).contains("action:post pre");
    assertThat(error.path("recover").asText()).isEqualTo("fill the form first");
    assertThat(page).content().contains("### action:post\nstale: true");

    agent.ok("fill", "--label", "To", "ada");
    assertThat(agent.json("workflow", "run", "send", "--resume").path("unchecked"))
        .hasToString("[\"post pre: signed in\"]");
    site.expectExactly("sent", "ada");
    assertThat(page).hasContent(action);

    map("pages/form.md", "### action:post\ndo: action:post");
    agent.fails("sitemap_invalid", "workflow", "run", "send", "--param", "to=ada");
  }

  @Test
  void aSecretReachesThePageAndNeitherOutputNorDisk() throws IOException {
    bind(FORM);
    workflow(
        "{to: {secret: true}}",
        SEND + "said = get text #said\nwait text '{to} is gone' --timeout 0");
    Agent knowing = agent.withVariable("OPENCLI_PARAM_TO", "hunter2");

    String shown =
        knowing.ok("workflow", "run", "send", "--dry-run")
            + knowing.fails("workflow_step_failed", "workflow", "run", "send");

    site.expectExactly("sent", "hunter2");
    assertThat(shown).doesNotContain("hunter2").contains("Sent to ••••");
    try (Stream<Path> files = Files.walk(opencli.stateFolder())) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(
              file ->
                  assertThat(new String(Files.readAllBytes(file), UTF_8))
                      .doesNotContain("hunter2"));
    }
    workflow("{to: {secret: true}}", "click --name {to}");
    knowing.fails("sitemap_invalid", "workflow", "run", "send");
  }

  @Test
  void doesNotRunOnAnotherSite() {
    map("SITE.md", "---\nsite: app.localhost\n---\n");
    workflow("[to]", SEND);
    site.page("/", FORM);
    bindUrl(site.url("other", "/"));

    agent.fails("workflow_not_found", "workflow", "run", "send", "--param", "to=ada");
    agent.fails("workflow_wrong_site", "workflow", "run", "app/send", "--param", "to=ada");

    site.never("sent");
  }

  @Test
  void handsOverAtASignInOnAnotherHostAndThenGoesOn() {
    AtomicBoolean signedIn = new AtomicBoolean();
    site.on(
        "/form",
        visit -> signedIn.get() ? Answer.html(FORM) : Answer.redirect(site.url("sso", "/login")));
    site.page(
        "/login",
        "<form action=/done><label>To <input name=user oninput=\"report('typed')\"></label><input type=password name=p><button>Send</button></form>");
    site.on(
        "/done",
        visit -> {
          signedIn.set(true);
          return Answer.redirect(site.url("/"));
        });
    workflow("[to]", "open /form\n" + SEND);
    OwnerTab tab = bind("<p>Home");

    Running run = agent.start("workflow", "run", "send", "--param", "to=ada");
    Panel.of(owner);
    tab.element("[type=password]").sendKeys("secret\n");

    assertThat(run.finish().json().path("handovers").asInt()).isOne();
    site.expectExactly("sent", "ada");
    site.never("typed");
  }

  @Test
  void theShortFormUsesATabOfItsOwn() {
    map("SITE.md", "---\nurl: " + site.page("/", FORM) + "\n---\n");
    workflow("[to]", SEND);
    int tabs = owner.tabs().size();

    opencli.ok("app", "send", "--to", "--json");
    opencli.fails("usage_error", "app", "send", "--too", "ada");

    site.expectExactly("sent", "--json");
    Eventually.holds("the tab is closed", () -> owner.tabs().size() == tabs);
    assertThat(opencli.json("app").at("/0/id").asText()).isEqualTo("send");
  }

  @Test
  void openLoadsThePageAfreshSoThatAnEarlierReceiptProvesNothing() {
    bind(FORM).eval("said.textContent = 'Sent to ada'");
    workflow("[]", "open /\nwait text 'Sent to' --timeout 100");

    agent.fails("workflow_step_failed", "workflow", "run", "send");
  }
}
