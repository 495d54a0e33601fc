package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Visit;
import org.junit.jupiter.api.Test;

class FetchIT extends EndToEnd {
  @Test
  void sendsTheLoginUnderAnyPolicyAndStaysOnTheSite() throws IOException {
    site.on(
        "/",
        Answer.bareHtml("<p>In")
            .header("Set-Cookie", "sid=1; HttpOnly")
            .header("Content-Security-Policy", "default-src 'none'"));
    site.on("/api", Answer.json("{\"items\":[{\"id\":1},{\"id\":2}]}"));
    site.on(
        "/latin",
        Answer.bytes("text/plain; charset=iso-8859-1", new byte[] {'c', 'a', 'f', (byte) 0xE9}));
    site.on("/moved", Answer.redirect("/api"));
    site.on("/away", Answer.redirect(site.url("other", "/landing")).status(307));
    site.on("/landing", Answer.json("{}").header("Access-Control-Allow-Origin", "*"));
    byte[] large = new byte[5 << 20];
    new Random(1).nextBytes(large);
    site.on("/large", Answer.bytes("application/octet-stream", large));
    bindUrl(site.url("/"));

    assertThat(
            agent
                .json("fetch", "api", "--data", "{\"q\":\"天气\"}", "--header", "X-Mode: test")
                .at("/body/items/1/id")
                .asInt())
        .isEqualTo(2);
    Visit post = site.visits("/api").get(0);
    assertThat(
            List.of(
                post.method(),
                post.body(),
                post.header("Content-Type"),
                post.header("Cookie"),
                post.header("X-Mode")))
        .containsExactly("POST", "{\"q\":\"天气\"}", "application/json", "sid=1", "test");
    assertThat(agent.json("fetch", "/moved", "--path", "items[-1]").path("body"))
        .hasToString("{\"id\":2}");
    assertThat(agent.json("fetch", "/latin").path("body").asText()).isEqualTo("café");
    assertThat(agent.json("fetch", "/none").path("status").asInt()).isEqualTo(404);
    agent.ok("fetch", "/large", "--out", "large.bin");
    agent.fails("http_error", "fetch", "/none", "--out", "large.bin");
    assertThat(Files.readAllBytes(opencli.folder().resolve("large.bin"))).isEqualTo(large);

    agent.fails("other_site", "fetch", site.url("other", "/landing"));
    assertThat(
            agent
                .fails("redirect_not_followed", "fetch", "/away", "--header", "X-Key: k")
                .path("location")
                .asText())
        .isEqualTo(site.url("other", "/landing"));
    assertThat(site.visits("/landing")).isEmpty();
    agent.fails("usage_error", "fetch", "/api", "--header", "Cookie: sid=2");
    agent.fails("usage_error", "fetch", "/api", "--method", "GET", "--data", "x");
    site.onRaw("/silent", (request, response, done) -> true);
    assertThat(
            agent
                .fails("timeout", "fetch", "/silent", "--data", "x", "--timeout", "200")
                .path("effect")
                .asText())
        .isEqualTo("unknown");
  }

  @Test
  void replaysWithTheCapturedCredentialsAndOnlyToTheirOrigin() {
    AtomicBoolean moved = new AtomicBoolean();
    site.on(
        "/search",
        visit ->
            (moved.get() && visit.method().equals("POST")
                    ? Answer.redirect(site.url("third", "/landing")).status(307)
                    : Answer.json("{\"ok\":true}"))
                .header("Access-Control-Allow-Origin", "*")
                .header("Access-Control-Allow-Headers", "x-api-key, content-type"));
    site.on("/landing", Answer.json("{}"));
    bind("<p>Search")
        .eval(
            """
            fetch('%s', {method: 'POST', headers: {'X-Api-Key': 'key-20417'}, body: new Blob(['{"variables":{"page":1,"id":"1"}}'], {type: 'application/json'})}).then(r => r.text())\
            """
                .formatted(site.url("api", "/search?q=a%20b&lang=en")));
    String key = "POST api.localhost:" + site.port() + "/search";

    JsonNode reply =
        agent.json(
            "network", "replay", key, "--set", "page=2", "--set", "id=007", "--set", "q=x&y");
    assertThat(reply.path("set"))
        .hasToString("[\"body.variables.page\",\"body.variables.id\",\"query.q\"]");
    Visit again =
        site.visits("/search").stream()
            .filter(visit -> visit.method().equals("POST"))
            .toList()
            .get(1);
    assertThat(List.of(again.query(), again.body(), again.header("X-Api-Key")))
        .containsExactly(
            "q=x%26y&lang=en", "{\"variables\":{\"page\":2,\"id\":\"007\"}}", "key-20417");

    moved.set(true);
    agent.fails("redirect_not_followed", "network", "replay", key);
    assertThat(site.visits("/landing")).isEmpty();
  }
}
