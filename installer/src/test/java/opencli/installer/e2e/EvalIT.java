package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import opencli.installer.e2e.stage.EndToEnd;
import org.junit.jupiter.api.Test;

class EvalIT extends EndToEnd {
  @Test
  void valuesComeBackAsTextOrJson() {
    bind(
        "<h1>Inbox</h1><script>var own = {a: [1, null]}; Array.prototype.toJSON = () => 'patched'</script>");

    Map.of(
            "'text'",
            "text",
            "own",
            "{\"a\":[1,null]}",
            "undefined",
            "undefined",
            "null",
            "null",
            "() => 6 * 7",
            "42",
            "Promise.resolve(1)",
            "1",
            "const x = await Promise.resolve(2); x",
            "2",
            "const x = 3; x",
            "3",
            "0 / 0",
            "NaN",
            "async () => [true]",
            "[true]")
        .forEach(
            (script, printed) ->
                assertThat(agent.ok("eval", script)).as(script).isEqualTo(printed));
    assertThat(agent.ok("eval", "el.textContent", "h1")).isEqualTo("Inbox");
    assertThat(agent.ok("eval", "e => e.localName", "h1")).isEqualTo("h1");
    assertThat(agent.ok("eval", "const t = el.textContent; return t + own.a[0]", "h1"))
        .isEqualTo("Inbox1");
    assertThat(agent.fails("script_error", "eval", "null.x").path("message").asText())
        .contains("TypeError");
  }

  @Test
  void aFrameCanBeChosen() {
    site.page("/frame", "");
    bind("<iframe name=pay src='http://other.localhost:{PORT}/frame'></iframe>");

    assertThat(agent.ok("eval", "location.hostname", "--frame", "0")).isEqualTo("other.localhost");
    assertThat(agent.ok("eval", "name", "--frame", "pay")).isEqualTo("pay");
    agent.fails("frame_not_found", "eval", "1", "--frame", "1", "--timeout", "0");
  }

  @Test
  void aScriptRunsOnceWhateverBecomesOfItsPage() {
    bind("<script>report('loaded')</script>");
    JsonNode error =
        agent.fails(
            "target_navigated",
            "eval",
            "await report('ran'); location.reload(); await new Promise(() => {})");
    site.expectExactly("loaded", true, true);
    agent.fails("script_timeout", "eval", "for (;;);", "--timeout", "300");

    assertThat(error.path("effect").asText()).isEqualTo("unknown");
    site.expectExactly("ran", true);
  }

  @Test
  void messagesPastChromesLimitsAreSplitOrRefusedAndThePortSurvives() {
    bind("");

    assertThat(
            agent
                .withStdin("'" + "天".repeat(1_000_000) + "'.replaceAll('天', '').length")
                .ok("eval", "--stdin"))
        .isEqualTo("0");
    agent.fails("browser_error", "eval", "'x'.repeat(70_000_000)", "--timeout", "60000");
    assertThat(agent.ok("eval", "1 + 1")).isEqualTo("2");
  }
}
