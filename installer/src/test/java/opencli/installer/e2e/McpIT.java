package opencli.installer.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import opencli.host.command.Command;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.installer.Wiring;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Programs;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code opencli mcp}, through the official TypeScript client. */
class McpIT extends EndToEnd {
  private Process client;

  @AfterEach
  void stopClient() throws Exception {
    if (client != null) {
      List<ProcessHandle> servers = client.children().toList();
      client.getOutputStream().close();
      Eventually.holds(
          "the server ends with its input",
          () -> !client.isAlive() && servers.stream().noneMatch(ProcessHandle::isAlive));
    }
  }

  @Test
  void aFewSmallToolsReachEveryCommandOfTheHost() {
    connect(opencli);
    JsonNode tools = ask(new Fields()).path("tools");

    assertThat(Json.write(tools).getBytes(UTF_8).length).isLessThan(11_900);
    assertThat(
            tools
                .valueStream()
                .filter(tool -> tool.at("/annotations/readOnlyHint").asBoolean())
                .map(tool -> tool.path("name").asText()))
        .containsExactlyInAnyOrder("browser_read", "opencli_read", "help");
    String listed = String.join(";", tools.findValuesAsText("description")) + ";";
    assertThat(new Wiring(opencli.variables()).catalog().commands())
        .filteredOn(
            command ->
                command.scope() != Command.Scope.CLIENT && !command.name().startsWith("completion"))
        .allSatisfy(
            command -> assertThat(listed).containsPattern("[:;] " + command.name() + "[ ;]"));
    assertThat(text(ask(Fields.of("name", "help").and("input", Map.of("command", "get text")))))
        .contains("Example:");
  }

  @Test
  void drivesATab() {
    owner.open(
        site.page(
            "/",
            "<input aria-label=To oninput=\"report('to', this.value)\"><button onclick=\"report('hit')\">Send</button>"));
    connect(opencli);
    text(inSession("browser_act", "bind"));

    String state = text(inSession("browser_read", "state"));
    text(
        inSession("browser_act", "fill", Integer.valueOf(Agent.refIn(state, "To")), "--", "-é日😀"));
    site.expect("to", "-é日😀");
    JsonNode image = inSession("browser_read", "screenshot").at("/content/0");
    assertThat(image.path("mimeType").asText()).isEqualTo("image/png");
    assertThat(Base64.getDecoder().decode(image.path("data").asText()))
        .startsWith(0x89, 'P', 'N', 'G');

    assertThat(error(inSession("browser_read", "click", "button"))).contains("browser_act");
    assertThat(error(inSession("browser_read", "screenshot", "kept.png"))).contains("read-only");
    assertThat(opencli.folder().resolve("kept.png")).doesNotExist();
    assertThat(
            error(
                ask(Fields.of("name", "opencli_run").and("input", Map.of("command", "uninstall")))))
        .contains("client_only");
    assertThat(error(inSession("browser_act", "click", "#none", "--timeout", "0")))
        .contains("\"effect\":\"none\"");
    site.never("hit");

    text(
        ask(
            Fields.of("name", "browser_act")
                .and(
                    "input",
                    Map.of(
                        "session", agent.session(), "command", "batch", "stdin", "click button"))));
    site.expectExactly("hit", true);
  }

  @Test
  void aStreamIsProgressUntilItIsCancelled() {
    bind("<script>setInterval(() => console.log('tick'), 50)</script>");
    connect(opencli);
    Map<String, Object> follow =
        Map.of("session", agent.session(), "command", "console", "args", List.of("--follow"));
    JsonNode cancelled =
        ask(Fields.of("name", "browser_read").and("input", follow).and("cancelAtProgress", "tick"));

    assertThat(cancelled.path("progress").toString()).contains("tick");
    assertThat(cancelled.has("thrown")).isTrue();
    // A command enters the history when it ends.
    Eventually.passes(() -> assertThat(agent.ok("history", "--json")).contains("\"console"));
  }

  @Test
  void startsWithoutABrowserAndOutlivesItsHost() {
    useOwnBrowser(new BrowserSetup());
    owner.quit();
    connect(opencli);
    Fields tabs = Fields.of("name", "opencli_read").and("input", Map.of("command", "tabs"));
    Eventually.passes(() -> assertThat(error(ask(tabs))).contains("extension_not_connected"));

    owner.start();
    owner.open(site.page("/mail", "hi"));
    assertThat(text(ask(tabs))).contains("/mail");
    text(ask(Fields.of("name", "opencli_run").and("input", Map.of("command", "daemon restart"))));
    assertThat(text(ask(tabs))).contains("/mail");
  }

  @Test
  void aMalformedLineIsAnsweredAndTheServerGoesOn() {
    String hello =
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
        """;

    assertThat(opencli.withStdin("nonsense\n\n" + hello).ok("mcp").lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("-32700"),
            second -> assertThat(second).contains("\"serverInfo\""));
  }

  private void connect(Terminal user) {
    ProcessBuilder node =
        user.program("node", Programs.JS.resolve("mcp-client.mjs").toString())
            .builder(user.command().get(0));
    client = Io.get(() -> node.redirectError(ProcessBuilder.Redirect.INHERIT).start());
  }

  private JsonNode inSession(String tool, String command, Object... args) {
    return ask(
        Fields.of("name", tool)
            .and("input", Map.of("session", agent.session(), "command", command, "args", args)));
  }

  private JsonNode ask(Fields request) {
    return Io.get(
        () -> {
          client.outputWriter(UTF_8).append(Json.write(request)).append('\n').flush();
          return Json.MAPPER.readTree(client.inputReader(UTF_8).readLine());
        });
  }

  private static String text(JsonNode result) {
    assertThat(result.path("isError").asBoolean(true)).as("%s", result).isFalse();
    return String.join("", result.path("content").findValuesAsText("text"));
  }

  private static String error(JsonNode result) {
    assertThat(result.path("isError").asBoolean()).as("%s", result).isTrue();
    return String.join("", result.path("content").findValuesAsText("text"));
  }
}
