package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import opencli.installer.e2e.handover.Panel;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class RecordIT extends Mapped {
  private static final String COMPOSE =
      """
      <form onsubmit="event.preventDefault(); send(this)">
        <label>To <input name=to></label>
        <label>PIN <input name=pin type=password autocomplete=new-password></label>
        <select name=priority aria-label=Priority><option>Low<option>High</select>
        <label><input type=checkbox name=copy> Keep a copy</label>
        <div id=body contenteditable aria-label=Message style="height: 3em"></div>
        <button>Send</button>
      </form>
      <p role=status id=said></p>
      <script>
        function send(form) {
          report('sent', [form.to.value, form.pin.value, form.priority.value, form.copy.checked, body.innerText].join());
          setTimeout(() => said.textContent = `Sent to ${form.to.value} at ${Date.now()}`, 50);
        }
      </script>
      """;

  @Test
  void whatTheOwnerDoesAcrossPagesReplaysWithOtherValues() {
    site.page("/compose", COMPOSE);
    OwnerTab tab = bind("<a href=/compose>Write</a>");
    agent.ok("record", "start");

    tab.element("a").click();
    agent.ok("wait", "load");
    tab.element("[name=to]").click();
    tab.element("[name=to]").sendKeys("ada");
    tab.element("[name=pin]").sendKeys("hunter2");
    tab.element("select").sendKeys("H");
    tab.element("[name=copy]").click();
    tab.element("#body").sendKeys("Hi {to}");
    tab.element("[name=to]").sendKeys("\n");
    Eventually.holds("the page answers", () -> !tab.eval("said.textContent").asText().isEmpty());
    JsonNode draft = agent.json("record", "stop", "--as", "send");

    assertThat(draft.path("steps"))
        .map(JsonNode::asText)
        .containsExactly(
            "open /",
            "click --role link --name Write",
            "wait load",
            "fill --label To {to}",
            "fill --label PIN {pin}",
            "select --label Priority {priority}",
            "check --label 'Keep a copy'",
            "fill --label Message {message}",
            "focus --label To",
            "keys Enter",
            "wait text 'Sent to {to} at'");
    assertThat(Path.of(draft.path("path").asText())).content().doesNotContain("hunter2");
    agent.ok(
        "workflow",
        "run",
        "send",
        "--param",
        "to=bob",
        "--param",
        "pin=1",
        "--param",
        "priority=Low");
    site.expectExactly("sent", "ada,hunter2,High,true,Hi {to}", "bob,1,Low,true,Hi {to}");
    assertThat(opencli.ok("sitemap", "lint", "app")).isEqualTo("errors: 0, warnings: 0");
  }

  @Test
  void anAgentsRefsBecomeLocatorsAndARowIsFoundByItsText() {
    site.on(
        "/",
        visit -> {
          List<String> names =
              site.visits("/").size() > 1
                  ? List.of("Taxes", "Rent", "Travel")
                  : List.of("Rent", "Travel", "Taxes");
          String rows =
              names.stream()
                  .map(
                      name ->
                          "<tr><td>"
                              + name
                              + "<td><button onclick=\"if (confirm('Sure?')) report('deleted', '"
                              + name
                              + "')\">Delete</button>")
                  .collect(Collectors.joining());
          return Answer.html(
              "<input type=search aria-label=Filter><input aria-label=Code autocomplete=one-time-code><table>"
                  + rows
                  + "</table>");
        });
    bindUrl(site.url("/"));
    agent.ok("record", "start", "--as", "remove");

    agent.ok("fill", agent.ref("Filter"), "Travel");
    agent.ok("type", "--label", "Code", "493817");
    agent.run("click", "#none", "--timeout", "0");
    agent.ok("click", agent.json("find", "--role", "button").at("/entries/1/ref").asText());
    agent.ok("dialog", "accept");
    agent.ok("eval", "'hunter2'");
    JsonNode draft = agent.json("record", "stop");

    assertThat(draft.path("steps"))
        .map(JsonNode::asText)
        .containsExactly(
            "open /",
            "fill --label Filter {filter}",
            "type --label Code {code}",
            "click --role button --name Delete --within {filter}",
            "dialog accept");
    assertThat(draft.path("gaps").toString()).contains("eval");
    assertThat(Path.of(draft.path("path").asText())).content().doesNotContain("493817", "hunter2");
    agent.ok("workflow", "run", "remove", "--param", "filter=Taxes", "--param", "code=1");
    site.expectExactly("deleted", "Travel", "Taxes");
  }

  @Test
  void nothingIsRecordedDuringAHandOverAndNoWorkflowIsReplacedUnasked() {
    workflow("[]", "back");
    // A page that repeats the text after the hand-over would show it to any reader.
    OwnerTab tab = bind(COMPOSE.replace("${form.to.value}", "them"));
    agent.fails("not_recording", "record", "stop", "--as", "send");
    agent.ok("record", "start");
    agent.fails("already_recording", "record", "start");

    agent.ok("handover", "Please look", "--no-wait");
    tab.element("[name=to]").sendKeys("private");
    Panel.press(owner, "#done");
    agent.ok("handover", "wait");
    agent.ok("wait", "load");
    tab.element("[name=to]").sendKeys("\n");
    site.expect("sent");

    agent.fails("sitemap_exists", "record", "stop", "--as", "send");
    JsonNode draft = agent.json("record", "stop", "--as", "send", "--force");
    assertThat(Path.of(draft.path("path").asText()))
        .content()
        .contains("keys Enter")
        .doesNotContain("private");
  }
}
