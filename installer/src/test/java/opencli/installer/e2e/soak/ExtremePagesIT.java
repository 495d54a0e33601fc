package opencli.installer.e2e.soak;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import org.junit.jupiter.api.Test;

/** Pages far beyond the usual size still get bounded output and the right click. */
class ExtremePagesIT extends EndToEnd {
  private static final String BUTTON = "<button onclick=report(\"pressed\")>Last</button>";
  private static final String PATIENT = "60000";

  @Test
  void halfAMillionNodes() {
    seeAndPress(
        "<body><script>document.body.innerHTML = '<div><span>a</span> <a href=#>b</a></div>'.repeat(83334) + '"
            + BUTTON
            + "'</script>");
  }

  @Test
  void twoThousandLevels() {
    seeAndPress(
        """
        <body><script>
          let parent = document.body;
          for (let i = 0; i < 2000; i++) parent = parent.appendChild(document.createElement('div'));
          parent.innerHTML = '%s';
        </script>
        """
            .formatted(BUTTON));
  }

  @Test
  void aHundredFrames() {
    site.page("/last", BUTTON);
    seeAndPress(
        "<iframe width=90 height=50 srcdoc='<button>Other</button>'></iframe>".repeat(99)
            + "<iframe src='http://other.localhost:{PORT}/last'></iframe>");
  }

  @Test
  void anEndlessScriptHoldsUpOnlyItsOwnTab() {
    agent.ok("open", site.page("/", "<button onclick='for (;;);'>Spin</button>"));
    Agent other = newAgent();
    other.ok("open", site.url("other", "/"));

    agent.fails("script_timeout", "eval", "for (;;);", "--timeout", "200");
    assertThat(agent.ok("eval", "1 + 1")).isEqualTo("2");
    assertThat(
            agent.fails("timeout", "click", "button", "--timeout", "500").path("effect").asText())
        .isEqualTo("unknown");

    assertThat(other.ok("state")).contains("Spin");
    agent.ok("close");
    Eventually.passes(
        () -> assertThat(owner.tabs()).noneMatch(tab -> tab.url().equals(site.url("/"))));
  }

  private void seeAndPress(String html) {
    agent.ok("open", site.page("/", html), "--timeout", PATIENT);

    assertThat(agent.ok("state", "--timeout", PATIENT)).contains("[1]").hasSizeLessThan(30_000);
    agent.ok("click", "--role", "button", "--name", "Last", "--timeout", PATIENT);

    site.expectExactly("pressed", true);
  }
}
