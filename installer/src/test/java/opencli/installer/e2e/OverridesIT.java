package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class OverridesIT extends EndToEnd {
  private static final String SURROUNDINGS =
      """
      [innerWidth, navigator.maxTouchPoints, /iPhone/.test(navigator.userAgent), matchMedia('(prefers-color-scheme: dark)').matches,
       navigator.language, (1.5).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.onLine].join(' ')\
      """;

  @Test
  void rulesMockBlockAndSetHeadersUntilTheLeaseEnds() {
    site.on("/price", Answer.json("1"));
    site.on("/ad", Answer.json("2"));
    OwnerTab tab = bind("<p>Shop");
    agent.ok("intercept", "add", "*/price", "--header", "X-Debug: on");
    agent.ok(
        "intercept",
        "add",
        "*/price",
        "--mock",
        "42",
        "--status",
        "299",
        "--times",
        "2",
        "--delay",
        "50");
    agent.ok("intercept", "add", "*/ad", "--block");
    agent.fails("usage_error", "intercept", "add", "/ad", "--block");
    reattach(tab);

    assertThat(get(tab, "/price?item=1")).isEqualTo("299 42");
    assertThat(get(tab, site.url("other", "/price"))).isEqualTo("299 42");
    assertThat(get(tab, "/price")).isEqualTo("200 1");
    assertThat(get(tab, "/ad")).isEqualTo("failed");
    assertThat(site.visits("/price")).map(visit -> visit.header("X-Debug")).containsExactly("on");
    assertThat(agent.json("intercept", "list").findValuesAsText("hits"))
        .containsExactly("1", "2", "1");
    agent.ok("intercept", "remove", "3");
    assertThat(get(tab, "/ad")).isEqualTo("200 2");
    agent.fails("rule_not_found", "intercept", "remove", "3");

    agent.ok("intercept", "add", "*", "--block");
    agent.ok("unbind");
    assertThat(get(tab, "/ad")).isEqualTo("200 2");
  }

  @Test
  void emulationAddsUpSurvivesAReattachAndIsUndone() {
    OwnerTab tab = bind("<meta name=viewport content='width=device-width'><p>Page");
    String real = tab.eval(SURROUNDINGS).asText();
    agent.ok("emulate", "--device", "iPhone 14", "--color-scheme", "dark", "--locale", "de-DE");
    agent.ok("emulate", "--timezone", "asia/tokyo", "--cpu", "1.5", "--location", "48.86,2.35");
    String emulated = "390 1 true true de-DE 1,5 Asia/Tokyo true";
    assertThat(tab.eval(SURROUNDINGS).asText()).isEqualTo(emulated);
    reattach(tab);
    assertThat(tab.eval(SURROUNDINGS).asText()).isEqualTo(emulated);
    agent.fails("usage_error", "emulate", "--timezone", "Mars/Olympus");

    agent.ok("emulate", "--off");
    Eventually.passes(() -> assertThat(tab.eval(SURROUNDINGS).asText()).isEqualTo(real));
    agent.ok("emulate", "--offline", "--viewport", "700x500", "--timezone", "Asia/Tokyo");
    assertThat(tab.eval(SURROUNDINGS).asText()).startsWith("700 0").endsWith("Tokyo false");
    assertThat(get(tab, "/")).isEqualTo("failed");
    agent.ok("unbind");
    Eventually.passes(() -> assertThat(tab.eval(SURROUNDINGS).asText()).isEqualTo(real));
    assertThat(get(tab, "/")).startsWith("200");
  }

  /** Chrome takes the debugger away on one of its own pages. */
  private void reattach(OwnerTab tab) {
    tab.showBrowserPage();
    Eventually.passes(() -> assertThat(agent.json("network").has("gaps")).isTrue());
    agent.ok("back");
  }

  private static String get(OwnerTab tab, String url) {
    return tab.eval(
            "fetch('%s', {headers: {'X-App': '1'}}).then(async r => r.status + ' ' + await r.text(), () => 'failed')"
                .formatted(url))
        .asText();
  }
}
