package opencli.installer.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import de.sstoehr.harreader.HarReader;
import de.sstoehr.harreader.model.HarEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;

class NetworkIT extends EndToEnd {
  private static final String ORDERS =
      "{\"orders\":[{\"id\":9007199254740993,\"total\":12.50},{\"id\":2,\"note\":\"rush\"}]}";

  @Test
  void keepsKeysShapesAndBodiesAcrossReadsAndNavigation() {
    site.on("/orders", Answer.json(ORDERS));
    site.on("/graphql", Answer.json("{\"data\":{\"me\":\"kit\"}}"));
    site.page("/next", "<p>Next");
    OwnerTab tab = bind("<p>Shop");
    tab.eval(
        """
        (async () => {
          for (const url of ['/orders', '/orders?page=2', '/gone']) await (await fetch(url)).text();
          await (await fetch('/graphql', {method: 'POST', body: '{"query":"query Me { me }"}'})).text();
        })()\
        """);
    agent.ok("open", site.url("/next"));

    assertThat(keys(agent.json("network")))
        .containsExactly(key("/orders"), key("/orders") + "#2", key("/gone"), "Me");
    JsonNode filtered = agent.json("network", "--filter", "note,total", "--limit", "1");
    assertThat(keys(filtered)).containsExactly(key("/orders") + "#2");
    assertThat(filtered.path("older").asText()).contains("--before '" + key("/orders") + "#2'");
    assertThat(filtered.at("/entries/0/shape").path("$.orders[0].note").asText())
        .isEqualTo("string");
    assertThat(keys(agent.json("network", "--failed"))).containsExactly(key("/gone"));
    assertThat(keys(agent.json("network", "--all"))).contains(key("/next"));
    assertThat(keys(agent.json("network", "--until", "1h"))).isEmpty();
    assertThat(agent.ok("network", "--detail", key("/orders"))).contains("\"body\":" + ORDERS);
    assertThat(agent.json("network", "--detail", "Me").at("/request_body/query").asText())
        .isEqualTo("query Me { me }");
    assertThat(
            agent
                .json("network", "--detail", key("/orders"), "--path", "orders[*].id")
                .path("body"))
        .hasToString("[9007199254740993,2]");
    JsonNode piece =
        agent.json("network", "--detail", key("/orders"), "--offset", "5", "--max-body", "10");
    assertThat(piece.path("body").asText()).isEqualTo(ORDERS.substring(5, 15));
    assertThat(piece.path("next_offset").asInt()).isEqualTo(15);

    assertThat(agent.fails("key_not_found", "network", "--detail", "x").path("available_keys"))
        .hasSize(4);
    agent.fails("cache_expired", "network", "--detail", "Me", "--ttl", "0");
    agent.fails("invalid_args", "network", "--detail", "Me", "--follow");
    agent.fails("invalid_since", "network", "--since", "soon");
    agent.ok("network", "clear");
    agent.fails("cache_missing", "network", "--detail", "Me");
  }

  @Test
  void capturesCrossSiteFramesWorkersAndRedirects() {
    site.on("/inner", Answer.json("{\"from\":\"frame\"}"));
    site.on("/work", Answer.json("{\"from\":\"worker\"}"));
    site.on("/old", Answer.redirect("/inner").header("Set-Cookie", "hop=1"));
    site.on(
        "/w.js",
        Answer.text(
            "text/javascript",
            "setTimeout(() => fetch('/work').then(r => r.text()).then(postMessage), 100)"));
    site.page(
        "/frame",
        "<script>fetch('/inner').then(r => r.text()).then(() => report('frame'))</script>");
    site.page(
        "/",
        """
        <iframe src="http://other.localhost:{PORT}/frame"></iframe><script>
        new Worker('/w.js').onmessage = () => fetch('/old').then(r => r.text()).then(() => report('top'))</script>\
        """);
    agent.ok("open", site.url("/"));
    site.expect("frame");
    site.expect("top");

    assertThat(detail("GET other.localhost:" + site.port() + "/inner").at("/body/from").asText())
        .isEqualTo("frame");
    assertThat(detail("GET other.localhost:" + site.port() + "/frame").path("body").asText())
        .contains("report('frame')");
    assertThat(detail(key("/work")).at("/body/from").asText()).isEqualTo("worker");
    assertThat(detail(key("/old")).at("/response_headers/set-cookie").asText())
        .isEqualTo("hop=[redacted]");
    assertThat(detail(key("/inner")).at("/request_headers/cookie").asText())
        .isEqualTo("hop=[redacted]");
  }

  @Test
  void recordsSocketAndEventStreamMessages() {
    String socket = site.webSocket("/live", text -> List.of("{\"price\":7}"));
    site.onRaw(
        "/events",
        (request, response, done) -> {
          response.getHeaders().put("Content-Type", "text/event-stream");
          Runnable tick =
              () ->
                  Content.Sink.write(
                      response, false, "event: tick\ndata: {\"n\":1}\n\n", Callback.NOOP);
          tick.run();
          site.whenCued("again", tick);
          return true;
        });
    bind("<p>Live")
        .eval(
            """
            const socket = new WebSocket('%s');
            socket.onopen = () => socket.send('{"token":"t-1"}');
            new EventSource('/events');
            setTimeout(() => fetch('/events?by=fetch').then(r => r.body.getReader().read()))\
            """
                .formatted(socket));
    // The start of a stream that is read with fetch may be missed, and is then counted.
    Eventually.passes(
        () ->
            assertThat(detail(key("/events") + "#2").toString())
                .containsAnyOf("tick", "\"messages_evicted\":1"));
    site.cueWithoutWaiting("again");

    Eventually.passes(
        () -> {
          assertThat(detail(key("/live")).path("messages").findValues("data"))
              .hasToString("[{\"token\":\"[redacted]\"}, {\"price\":7}]");
          for (String stream : List.of(key("/events"), key("/events") + "#2")) {
            assertThat(detail(stream).path("messages").toString())
                .contains("\"event\":\"tick\",\"data\":{\"n\":1}");
          }
        });
  }

  @Test
  void waitsForARequestOfTheLastActionAndFollowsNewOnes() {
    site.on("/save", Answer.json("{}").header("Cache-Control", "no-store"));
    bind(
        "<button id=save onclick=\"fetch('/save').then(() => report('saved'))\">Save</button><button id=idle>Idle</button>");
    Running following = closeAfterTest(agent.start("network", "--follow", "--since", "1m"));
    agent.ok("click", "#save");
    site.expect("saved");

    assertThat(agent.json("wait", "xhr", "/sa.e$").at("/matched/status").asInt()).isEqualTo(200);
    following.awaitOutput("{\"key\":\"" + key("/save") + "\"");
    agent.ok("click", "#idle");
    agent.fails("xhr_not_seen", "wait", "xhr", "/save", "--timeout", "100");
    agent.ok("unbind");
    assertThat(following.finish().out().lines()).last().asString().contains("no_session");
  }

  @Test
  void aPlantedSecretIsInNoOutputAndNoFile() throws Exception {
    site.on(
        "/",
        Answer.html("<a href='/r?reset_token=MARK-link-1'>Reset</a><input id=p type=password>")
            .header("Set-Cookie", "pref=MARK-cookie-1; HttpOnly"));
    site.on(
        "/echo",
        visit ->
            Answer.json(
                Map.of(
                    "saw",
                    visit.header("Cookie") + " " + visit.header("X-Api-Key") + " " + visit.body(),
                    "total",
                    1250,
                    "refresh_token",
                    "MARK-reply-1")));
    OwnerTab tab = bindUrl(site.url("/?access_token=MARK-query-1#id_token=MARK-fragment-1"));
    agent.ok("fill", "#p", "MARK typed&1");
    tab.eval(
        """
        (async () => {
          const post = body => fetch('/echo?api_key=MARK-query-2', {method: 'POST', body, headers: {'X-Api-Key': 'MARK-header-1', Authorization: 'Bearer MARK-header-2'}}).then(r => r.text());
          const parts = new FormData();
          parts.set('password', 'MARK-part-1');
          await post(new URLSearchParams({user: 'kit', password: 'MARK-form-1', f2: p.value}));
          await post(JSON.stringify({login: {user: 'kit', password: 'MARK-json-1'}}));
          await post(parts);
          console.error('Refused', location.href, 'MARK-header-2', {password: 'MARK-log-1'});
        })()\
        """);
    String posted = key("/echo").replace("GET", "POST");

    String said =
        Stream.of(
                List.of("network", "--all"),
                List.of("network", "--raw"),
                List.of("network", "--detail", posted),
                List.of("network", "--detail", posted + "#2"),
                List.of("network", "--detail", posted + "#3"),
                List.of("network", "replay", posted),
                List.of("fetch", "/echo"),
                List.of("fetch", "/echo", "--out", "echo.json"),
                List.of("network", "har", "out.har"),
                List.of("console"),
                List.of("cookies", "list"),
                List.of("tab", "list"),
                List.of("eval", "location.href"),
                List.of("reload"),
                List.of("bind"))
            .map(words -> agent.ok(words.toArray(String[]::new)))
            .collect(Collectors.joining("\n"));
    assertThat(said + opencli.ok("tabs") + opencli.ok("sessions"))
        .doesNotContain("MARK")
        .contains("1250", "user=kit");
    try (Stream<Path> state = Files.walk(opencli.stateFolder());
        Stream<Path> working = Files.walk(opencli.folder())) {
      for (Path file : Stream.concat(state, working).filter(Files::isRegularFile).toList()) {
        assertThat(new String(Files.readAllBytes(file), UTF_8))
            .as(file.toString())
            .doesNotContain("MARK-", "MARK+");
      }
    }
    List<HarEntry> archived =
        new HarReader().readFromFile(opencli.folder().resolve("out.har").toFile()).log().entries();
    assertThat(archived.get(0).request().postData().text())
        .startsWith("user=kit&password=[redacted]");
    assertThat(archived.get(0).response().content().text()).contains("1250");
    assertThat(agent.ok("eval", "location.href", "--reveal")).contains("MARK-fragment-1");
    assertThat(agent.withStdin("eval location.href --reveal").ok("batch"))
        .contains("MARK-fragment-1");
    agent.fails("usage_error", "open", site.url("/r?reset_token=[redacted]"));
  }

  @Test
  void aLoadReportsItsErrorsAndAnalyzeRanksItsTraffic() {
    site.on("/orders", Answer.json(ORDERS));
    site.on("/telemetry", Answer.json("{\"event\":1}"));
    site.page(
        "/",
        "<title>Shop</title><img src=/lost.png><script>fetch('/telemetry'); fetch('/orders'); null.x</script>");
    JsonNode opened = agent.json("open", site.url("/"));
    assertThat(opened.at("/console_errors/0").asText()).startsWith("Uncaught TypeError");
    assertThat(opened.path("failed_requests").findValuesAsText("url"))
        .containsExactly(site.url("/lost.png"));

    JsonNode analysis = agent.json("analyze", site.url("/"));
    assertThat(analysis.path("title").asText()).isEqualTo("Shop");
    assertThat(analysis.at("/pattern/pattern").asText()).isEqualTo("A");
    assertThat(analysis.path("api_candidates").findValuesAsText("verdict"))
        .containsExactly("likely_data", "noise");
    JsonNode embedded =
        newAgent().json("analyze", site.page("/next", "<script>window.__NUXT__ = {}</script>"));
    assertThat(embedded.at("/pattern/pattern").asText()).isEqualTo("B");
  }

  @Test
  void consoleHasLevelsStacksAndNoRepeatsAfterAReattach() {
    OwnerTab tab =
        bind(
            "<script>console.info('early'); function save() { null.x }</script><button onclick=save()>Go</button>");
    tab.eval(
        "console.log('%s has %d%c', 'kit', 3, 'color:red', {a: [1], b: 'x'}, null, undefined); console.warn('low'); void Promise.reject(new Error('no'))");
    agent.ok("click", "button");
    tab.showBrowserPage();
    Eventually.passes(() -> assertThat(agent.json("console").has("gaps")).isTrue());
    agent.ok("back");

    JsonNode log = agent.json("console", "--level", "error");
    assertThat(log.findValuesAsText("text"))
        .containsExactly(
            "low",
            "Uncaught (in promise) Error: no",
            "Uncaught TypeError: Cannot read properties of null (reading 'x')");
    assertThat(log.at("/messages/2/stack/0").asText()).startsWith("save (" + site.url("/"));
    assertThat(log.at("/gaps/0").has("to")).isTrue();
    assertThat(agent.json("console", "--level", "log").findValuesAsText("text"))
        .containsExactly("kit has 3 {a: Array(1), b: \"x\"} null undefined");
    assertThat(agent.ok("console", "--follow", "--since", "1m", "--timeout", "0"))
        .startsWith("{\"type\":\"info\",\"text\":\"early\"");
  }

  private String key(String path) {
    return "GET app.localhost:" + site.port() + path;
  }

  private JsonNode detail(String key) {
    return agent.json("network", "--detail", key);
  }

  private static List<String> keys(JsonNode listing) {
    return listing.path("entries").findValuesAsText("key");
  }
}
