package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;

class BatchIT extends EndToEnd {
  private static final String FORM =
      """
      <title>Mail</title>
      <form onsubmit="event.preventDefault(); report('sent', this.to.value)">
        <label>To <input name=to></label> <button>Send</button>
      </form>
      <input id=code maxlength=2 oninput="this.value = 'no'">
      <button id=other onclick="report('other')">Other</button>
      """;

  @Test
  void runsEachLineAndReportsIt() {
    bind(FORM);
    opencli.write(
        "send.txt",
        "\uFEFFfill --label To 'a b'\r\n\r\nclick Post --timeout 0 || click Send\r\nclick Banner --timeout 0 || true\r\nname = get title\r\n");

    JsonNode steps = agent.json("batch", "send.txt").path("steps");

    site.expectExactly("sent", "a b");
    assertThat(steps.get(1).path("alternative").asInt()).isEqualTo(2);
    assertThat(steps.get(2).path("skipped").asBoolean()).isTrue();
    assertThat(steps.get(3))
        .hasToString(
            "{\"line\":5,\"name\":\"name\",\"command\":\"get title\",\"ok\":true,\"result\":\"Mail\"}");
  }

  @Test
  void oneBadLineMeansThatNoneRuns() {
    bind(FORM);

    Finished refused = agent.withStdin("click Send\nclick Send --nth first").run("batch");

    assertThat(refused.fails("usage_error").path("message").asText()).startsWith("Line 2: --nth");
    assertThat(refused.status()).isEqualTo(2);
    site.never("sent");
  }

  @Test
  void stopsAtAFailureUnlessToldToContinue() {
    bind(FORM);
    Agent scripted = agent.withStdin("[[\"click\", \"#none\", \"--timeout\", 0], \"click Send\"]");

    JsonNode stopped = scripted.fails("batch_step_failed", "batch");
    site.never("sent");
    assertThat(stopped.path("not_run").asInt()).isOne();
    assertThat(stopped.path("effect").asText()).isEqualTo("none");
    assertThat(stopped.at("/steps/0/error/code").asText()).isEqualTo("selector_not_found");

    assertThat(scripted.fails("batch_step_failed", "batch", "--continue").path("effect").asText())
        .isEqualTo("unknown");
    site.expectExactly("sent", "");
  }

  @Test
  void aFallbackIsNotTriedAfterAWriteThatMayHaveLanded() {
    bind(FORM);

    agent
        .withStdin("fill #code 12 --timeout 300 || click #other || true")
        .fails("batch_step_failed", "batch");

    site.never("other");
  }

  @Test
  void holdsTheTabFromItsFirstStepToItsLast() {
    bind(FORM + "<script>when('go', () => document.body.append('Ready'))</script>");
    Running batch =
        agent
            .withStdin("fill --label To mine\nclick #other\nwait text Ready\nclick Send")
            .start("batch");
    site.expect("other");

    Running rival = agent.start("fill", "--label", "To", "theirs");
    agent.fails("tab_busy", "click", "Send", "--timeout", "200");
    site.cue("go");

    batch.finish().ok();
    rival.finish().ok();
    site.expectExactly("sent", "mine");
  }

  @Test
  void itsDeadlineEndsTheStepsThatAreLeft() {
    bind(FORM);

    agent
        .withStdin("wait text Never || true\nclick Send")
        .fails("batch_step_failed", "batch", "--continue", "--timeout", "200");

    site.never("sent");
  }
}
