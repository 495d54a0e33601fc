package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class DialogIT extends EndToEnd {
  private static final String PAGE =
      """
      <button onclick="confirm('Wipe it all?') ? location = '/wiped' : report('kept')">Wipe</button>
      <button onclick="report('name', prompt('Name?', 'Draft'))">Rename</button>
      <button onclick="alert('Saved'); report('went on')">Save</button>
      <script>when('nag', () => setTimeout(() => report('nagged', alert('Look at me') ?? true), 50))</script>
      """;

  @Test
  void aConfirmWaitsForTheCallerAndBlocksOtherCommands() {
    site.page("/wiped", "<title>Wiped</title>");
    bind(PAGE);
    owner.lookAway();

    assertThat(agent.json("click", "Wipe").at("/dialog/message").asText())
        .isEqualTo("Wipe it all?");
    assertThat(agent.fails("javascript_dialog_open", "click", "Save").path("effect").asText())
        .isEqualTo("none");
    agent.ok("dialog", "dismiss");
    site.expectExactly("kept", true);
    agent.fails("no_javascript_dialog", "dialog", "accept");
    agent.ok("click", "Rename");
    agent.ok("dialog", "accept", "--text", "Plan");
    agent.ok("click", "Rename");
    agent.ok("dialog", "accept");
    agent.ok("click", "Wipe");

    assertThat(agent.json("dialog", "accept").at("/navigation/title").asText()).isEqualTo("Wiped");
    site.expectExactly("name", "Plan", "Draft");
    assertThat(agent.json("dialog", "list").findValuesAsText("state"))
        .containsExactly("dismissed", "accepted", "accepted", "accepted");
  }

  @Test
  void onlyADialogThatOurCommandRaisedIsAnsweredUnasked() {
    bind(PAGE);

    assertThat(agent.json("click", "Save").at("/dialog/state").asText()).isEqualTo("accepted");
    site.expect("went on");
    agent.ok("dialog", "policy", "dismiss");
    assertThat(agent.json("click", "Wipe").at("/dialog/state").asText()).isEqualTo("dismissed");
    site.cue("nag");

    Eventually.passes(
        () -> assertThat(agent.json("dialog", "list").findValuesAsText("state")).endsWith("open"));
    agent.fails("javascript_dialog_open", "eval", "1");
    site.never("nagged");
    agent.ok("dialog", "accept");
  }

  @Test
  void unsavedWorkIsNotLeftWithoutAnAnswer() {
    site.page("/next", "<title>Next</title>");
    OwnerTab tab =
        bind("<input aria-label=Note><script>onbeforeunload = e => e.preventDefault()</script>");
    agent.ok("click", "Note");

    agent.fails("javascript_dialog_open", "open", site.url("/next"));
    agent.ok("dialog", "dismiss");
    assertThat(tab.url()).isEqualTo(site.url("/"));
    agent.fails("javascript_dialog_open", "open", site.url("/next"));
    agent.ok("dialog", "accept");

    agent.ok("wait", "url", "*/next");
  }

  @Test
  void aChoiceThatAsksFirstReturnsTheQuestion() {
    bind(
        "<input type=checkbox id=box onclick=\"return confirm('Share?')\" onchange=\"report('shared')\">");

    JsonNode reply = agent.json("check", "#box");
    assertThat(reply.at("/dialog/message").asText()).isEqualTo("Share?");
    assertThat(reply.has("checked")).isFalse();
    agent.ok("dialog", "accept");
    site.expectExactly("shared", true);
  }
}
