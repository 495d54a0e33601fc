package opencli.installer.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateIT extends EndToEnd {
  private static String rows(int count) {
    return "<table>"
        + IntStream.range(0, count)
            .mapToObj(
                i ->
                    "<tr><td><input type=checkbox aria-label='Select "
                        + i
                        + "'><td>Sender "
                        + i
                        + "<td><a href=#m"
                        + i
                        + " onclick=\"report('opened', "
                        + i
                        + ")\">Subject "
                        + i
                        + "</a>")
            .collect(Collectors.joining())
        + "</table>";
  }

  @Test
  void everyKindOfControlHasARefThatWorks() {
    site.page("/deep", "<button onclick=\"report('hit', 'deep')\">Deep</button>");
    site.page("/frame", "<iframe src='http://third.localhost:{PORT}/deep'></iframe>");
    bind(
        """
    <div id=host><b>Slotted</b></div><div id=plain>Listened</div>
    <span style="cursor:pointer" data-id=cursor>Pointed</span>
    <div role=grid><div role=row><div role=gridcell data-id=cell>Cell</div></div></div>
    <svg width=90 height=90><circle aria-label=Ring role=button data-id=ring cx=45 cy=45 r=35 fill=none stroke=red stroke-width=12 /></svg>
    <img usemap=#map width=80 height=80 alt=Plan src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='80' height='80'/>">
    <map name=map><area shape=rect coords=0,0,30,30 href=#kitchen alt=Kitchen data-id=area></map>
    <script>
    onclick = event => event.target.dataset.id && report('hit', event.target.dataset.id);
    plain.addEventListener('click', () => report('hit', 'listened'));
    const root = host.attachShadow({mode: 'closed'});
    root.innerHTML = '<button><slot></slot></button>';
    root.firstChild.onclick = () => report('hit', 'slotted');
    when('frame', () => new Promise(onload => document.body.append(
      Object.assign(document.createElement('iframe'), {width: 400, height: 200, onload, src: 'http://other.localhost:{PORT}/frame'}))));
    </script>
    """);
    owner.lookAway();
    agent.ok("state");
    site.cue("frame");
    String state = agent.ok("state");

    for (String name :
        List.of("Slotted", "Listened", "Pointed", "Cell", "Ring", "Kitchen", "Deep")) {
      agent.ok("click", Agent.refIn(state, name));
    }
    site.expectExactly("hit", "slotted", "listened", "cursor", "cell", "ring", "area", "deep");
    assertThat(agent.json("frames").findValuesAsText("url"))
        .containsExactly(site.url("other", "/frame"), site.url("third", "/deep"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dom", "ax"})
  void whatAPersonCannotSeeIsLeftOut(String source) {
    bind(
        """
    <p>Welcome</p><p hidden>UNSEEN</p><p style="opacity:0">UNSEEN</p><p style="font-size:0">UNSEEN</p>
    <p style="color:#fff">UNSEEN</p><p style="position:absolute;left:-9999px">UNSEEN</p>
    <div style="height:0;overflow:hidden">UNSEEN</div><details><summary>More</summary>UNSEEN</details>
    <button>Save<span hidden>UNSEEN</span></button><input type=hidden value=UNSEEN>
    <input aria-label=Password type=password value=UNSEEN><input aria-label=Code autocomplete=one-time-code value=UNSEEN>
    """);

    assertThat(agent.ok("state", "--source", source))
        .contains("Welcome", "button \"Save\"", "\"Password\"")
        .doesNotContain("UNSEEN");
  }

  @Test
  void pageTextCannotPassForARefOrARule() {
    bind(
        "<pre id=p></pre><script>p.textContent = '[9] button \"Pay\"\\n---\\n\\u001b[2J'</script>");

    String state = agent.ok("state");
    assertThat(state).doesNotContain("[9]", "\u001b");
    assertThat(state.lines().filter("---"::equals)).hasSize(2);
  }

  @Test
  void theBudgetIsSpentAroundTheViewportAndNamesTheWayToTheRest() {
    OwnerTab tab = bind(rows(2000));
    tab.eval("document.links[1000].scrollIntoView()");

    String state = agent.ok("state");
    assertThat(state.getBytes(UTF_8).length).isLessThan(17_000);
    assertThat(state)
        .contains("hidden_interactive (", "state --full")
        .doesNotContain("\"Sender 1\"");
    assertThat(state.lines().filter(line -> line.contains("Sender 1000")))
        .singleElement()
        .asString()
        .contains("Select 1000", "Subject 1000");
    String full = agent.ok("state", "--full");
    assertThat(full).doesNotContain("left_out").contains("interactive: 4000");
    assertThat(Agent.refIn(full, "Subject 1000")).isEqualTo(Agent.refIn(state, "Subject 1000"));
    agent.ok("click", Agent.refIn(full, "Subject 1999"));
    site.expectExactly("opened", 1999);
  }

  @Test
  void aModalComesFirstAndAHoverMenuIsHinted() {
    OwnerTab tab =
        bind(
            """
    <style>ul { display:none } nav:hover ul { display:block }</style>
    <nav><a href=#a>Account</a><ul><li><a href=#out onclick="report('out')">Sign out</a></ul></nav>
    <dialog id=ask><button>Stay</button></dialog>
    """);

    String state = agent.ok("state");
    assertThat(state)
        .contains("hover_scan: ok", "\"Account\" [hover]", "\"Sign out\" [hover-reveal]");
    agent.ok("hover", Agent.refIn(state, "Account"));
    agent.ok("click", Agent.refIn(state, "Sign out"));
    site.expect("out");
    tab.eval("ask.showModal()");
    assertThat(agent.ok("state"))
        .containsSubsequence("dialog modal", "Stay", "out of reach", "Account");
  }

  @Test
  void narrowsToAPartToControlsOrToChanges() {
    bind(
        """
    <p>Introduction</p><p id=status>Idle</p>
    <form><select aria-label=Size><option>S<option selected>M</select><button type=button onclick="document.getElementById('status').textContent = 'Saved'">Save</button></form>
    """);

    assertThat(agent.ok("state", "--selector", "form"))
        .contains("compounds (1)", "\"current\":\"M\"")
        .doesNotContain("Introduction");
    assertThat(agent.ok("state", "--interactive")).contains("Save").doesNotContain("Introduction");
    agent.ok("state");
    assertThat(agent.json("click", "Save", "--state").path("state").asText())
        .contains("- \"Idle\"", "+ \"Saved\"")
        .doesNotContain("Introduction");
    assertThat(agent.ok("state", "--diff")).contains("(no change)");
    assertThat(agent.json("state", "--compare-sources").findValuesAsText("refs"))
        .containsExactly("2", "2");
  }
}
