package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Visit;
import org.junit.jupiter.api.Test;

class StoredDataIT extends EndToEnd {
  @Test
  void cookiesAreThoseOfTheTabsSiteAndSurviveAnExport() {
    site.on(
        "/",
        visit ->
            Answer.html("<p>In")
                .header("Set-Cookie", "sid=of-" + visit.host() + "; HttpOnly")
                .header("Set-Cookie", "deep=1; Path=/admin"));
    site.on("/me", Answer.json("{}"));
    OwnerTab other = owner.open(site.url("other", "/"));
    bindUrl(site.url("/"));

    JsonNode listed = agent.json("cookies", "list");
    assertThat(listed.findValuesAsText("name")).containsExactly("deep", "sid");
    assertThat(listed.findValuesAsText("value")).containsOnly("[redacted]");
    assertThat(agent.json("cookies", "get", "sid", "--reveal").path("value").asText())
        .isEqualTo("of-app.localhost");
    assertThat(agent.json("cookies", "set", "sid", "changed").path("httpOnly").asBoolean())
        .isTrue();
    agent.fails("other_site", "cookies", "set", "a", "b", "--domain", "other.localhost");
    agent.fails("cookie_rejected", "cookies", "set", "a", "b;c");
    assertThat(Path.of(agent.json("cookies", "export", "login.json").path("path").asText()))
        .startsWith(opencli.stateFolder());
    assertThat(agent.json("cookies", "clear").path("cleared").asInt()).isEqualTo(2);
    agent.ok("fetch", "/me");
    agent.ok("cookies", "import", "login.json");
    agent.ok("fetch", "/me");
    other.eval("fetch('/me').then(r => r.text())");
    assertThat(site.visits("/me"))
        .map(visit -> visit.header("Cookie"))
        .containsExactly("", "sid=changed", "sid=of-other.localhost");

    agent.ok("open", site.url("other", "/me"));
    agent.fails("other_site", "cookies", "import", "login.json");
  }

  @Test
  void storageIsMaskedAndItsExportsStayInTheStateFolder() throws IOException {
    OwnerTab tab =
        bind("<script>localStorage.setItem('length', 'abc'); sessionStorage.step = 2</script>");
    agent.withStdin("天气\n").ok("storage", "set", "note", "--stdin");
    assertThat(agent.json("storage", "list").path("items"))
        .hasToString(
            "[{\"key\":\"length\",\"value\":\"[redacted]\",\"size\":3},{\"key\":\"note\",\"value\":\"[redacted]\",\"size\":2}]");
    assertThat(
            agent
                .json("storage", "get", "step", "--area", "session", "--reveal")
                .path("value")
                .asText())
        .isEqualTo("2");
    Path exported = Path.of(agent.json("storage", "export").path("path").asText());
    agent.ok("storage", "clear");
    agent.fails("storage_key_not_found", "storage", "get", "note");
    Files.writeString(exported, "\uFEFF" + Files.readString(exported) + "\r\n");
    agent.ok("storage", "import");
    assertThat(tab.eval("localStorage.note").asText()).isEqualTo("天气");

    Path link = Files.createSymbolicLink(exported.resolveSibling("way-out"), opencli.folder());
    closeAfterTest(() -> Files.delete(link));
    agent.fails("path_outside_state", "storage", "export", "./out.json");
    agent.fails("path_outside_state", "cookies", "export", link + "/out.json");
    agent.fails(
        "path_outside_state", "cookies", "import", opencli.stateFolder() + "/none/../../out.json");
    agent.fails("policy_denied", "storage", "export", "./out.json", "--unsafe");
    agent.fails("file_error", "cookies", "export", exported.toString());
    assertThat(opencli.folder()).isEmptyDirectory();
  }

  @Test
  void clearingTheCacheSparesOtherSites() {
    site.on("/cached", Answer.text("text/plain", "x").header("Cache-Control", "max-age=600"));
    site.page("/", "<p>Page");
    List<OwnerTab> tabs = List.of(owner.open(site.url("other", "/")), bindUrl(site.url("/")));
    Runnable load = () -> tabs.forEach(tab -> tab.eval("fetch('/cached').then(r => r.text())"));
    load.run();
    agent.ok("clear-cache");
    load.run();
    assertThat(site.visits("/cached"))
        .map(Visit::host)
        .containsExactly("other.localhost", "app.localhost", "app.localhost");
  }
}
