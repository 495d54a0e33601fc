package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class InspectIT extends EndToEnd {
  @Test
  void findListsHiddenMatchesAndThoseInFrames() {
    site.page("/frame", "<button onclick=\"report('saved')\">Save all</button>");
    bind(
        "<button id=a class=main>Save</button><button hidden>Save draft</button><iframe src='http://other.localhost:{PORT}/frame'></iframe>");

    JsonNode found = agent.json("find", "--role", "button", "--name", "save");
    assertThat(found.findValuesAsText("text")).containsExactly("Save", "Save draft", "Save all");
    assertThat(found.findValuesAsText("visible")).containsExactly("true", "false", "true");
    assertThat(found.at("/entries/0/attrs"))
        .isEqualTo(Json.tree(Map.of("id", "a", "class", "main")));
    agent.ok("click", found.at("/entries/2/ref").asText());
    site.expect("saved");
    assertThat(agent.json("find", "--css", "button", "--limit", "1").path("left_out").asText())
        .startsWith("2 more");
    agent.fails("selector_not_found", "find", "--css", "video");
    agent.fails("invalid_selector", "find", "--css", "a[");
  }

  @Test
  void getReadsLiveFactsAlsoThroughAFrame() {
    site.page(
        "/frame",
        "<body style=margin:0><b style='position:absolute;left:5px;top:7px;width:20px;height:10px'></b>");
    OwnerTab tab =
        bind(
            """
    <title>Bills</title><p style="color:rgb(1,2,3)" lang=en>Rent <i hidden>UNSEEN</i>due</p><p hidden>Paid</p><input id=sum value=1>
    <iframe style="position:absolute;left:100px;top:200px;border:3px solid" src="http://other.localhost:{PORT}/frame"></iframe>
    """);
    tab.eval("sum.value = '12'");

    assertThat(agent.ok("get", "title")).isEqualTo("Bills");
    assertThat(agent.json("get", "text", "p").path("value").asText()).isEqualTo("Rent due");
    assertThat(agent.json("get", "value", "#sum").path("value").asText()).isEqualTo("12");
    assertThat(agent.json("get", "attributes", "p").at("/value/lang").asText()).isEqualTo("en");
    assertThat(agent.json("get", "style", "p", "color").at("/value/color").asText())
        .isEqualTo("rgb(1, 2, 3)");
    assertThat(agent.ok("get", "count", "p")).isEqualTo("{\"value\":2,\"visible\":1}");
    assertThat(agent.json("get", "box", "b", "--frame", "0").path("value"))
        .isEqualTo(Json.tree(Map.of("x", 108, "y", 210, "width", 20, "height", 10)));
    assertThat(agent.ok("get", "html", "--selector", "p", "--max", "9"))
        .startsWith("<!-- opencli: truncated 9 of");
    assertThat(
            agent
                .json("get", "html", "--selector", "p", "--as", "json")
                .at("/tree/children/0/tag")
                .asText())
        .isEqualTo("i");
  }

  @Test
  void noReaderShowsASecretUnasked() {
    bind(
        """
    <meta name=csrf-token content=MARKER><form><input id=p type=password value=MARKER><input type=hidden value=MARKER>
    <template><input type=hidden value=MARKER></template></form><iframe srcdoc="<input type=password value=MARKER>"></iframe>
    """);

    for (String line :
        List.of(
            "get value #p",
            "get attributes #p",
            "get html",
            "get html --as json",
            "find --css input")) {
      assertThat(agent.ok(line.split(" "))).as(line).contains("••••").doesNotContain("MARKER");
    }
    assertThat(agent.ok("get", "value", "#p", "--reveal")).contains("MARKER");
  }
}
