package opencli.installer.e2e.handover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Programs;
import opencli.installer.e2e.stage.Running;
import opencli.installer.e2e.stage.Visit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Hands over to a real OpenID Connect provider on another site, with Selenium as the owner. */
class SingleSignOnIT extends EndToEnd {
  private static final String PASSWORD = "tulip-4417";
  private int providerPort;

  @BeforeEach
  void startProviderAndClient() {
    Running provider =
        closeAfterTest(
            Programs.inJsFolder("node", "identity-provider.mjs", site.url("/callback")).start());
    provider.awaitOutput(" ready");
    providerPort = Integer.parseInt(provider.out().replaceAll("(?s).*port (\\d+) ready.*", "$1"));
    site.on("/callback", this::exchangeCode);
    site.on(
        "/inbox",
        visit ->
            visit.header("Cookie").contains("user=kit")
                ? Answer.html("<title>Inbox</title><h1>Mail for kit</h1>")
                : Answer.redirect(authorization("/inbox")));
  }

  @Test
  void byRedirect() {
    OwnerTab tab = bind("<p>Start</p>");
    assertThat(agent.json("open", site.url("/inbox")).at("/auth/kind").asText())
        .isEqualTo("sign_in");
    owner.lookAway();

    Running waiting = agent.start("handover", "Please sign in", "--until-url", "*/inbox");
    Panel.of(owner);
    assertThat(tab.isInFront()).isTrue();
    signIn(tab, waiting);

    JsonNode reply = waiting.finish().json();
    assertThat(reply.path("url").asText()).isEqualTo(site.url("/inbox"));
    assertThat(reply.path("title").asText()).isEqualTo("Inbox");
    assertThat(reply.has("auth")).isFalse();
    assertThat(agent.ok("eval", "document.body.innerText")).contains("Mail for kit");
    assertThat(agent.ok("network", "--all", "--reveal")).doesNotContain(PASSWORD, "/callback?");
  }

  @Test
  void theHintWaitsThroughTheConsentPage() {
    OwnerTab tab = owner.open(site.url("/inbox"));
    String hint = agent.json("bind").at("/auth/hint").asText();
    assertThat(hint).endsWith("handover 'Please sign in' --until-signed-in");

    Running waiting = agent.start("handover", "Please sign in", "--until-signed-in");
    Panel.of(owner);
    signIn(tab, waiting);

    assertThat(waiting.finish().json().path("url").asText()).isEqualTo(site.url("/inbox"));
  }

  @Test
  void byPopUp() {
    OwnerTab tab =
        bind(
            """
        <button onclick="window.open('%s', 'sign-in', 'width=500,height=600')">Continue</button>
        <script>onmessage = event => document.body.append('Hello, ' + event.data)</script>
        """
                .formatted(authorization("pop-up")));

    agent.ok("handover", "Please sign in", "--until-text", "hello, KIT", "--no-wait");
    Running waiting = agent.start("handover", "wait");
    tab.element("button").click();
    OwnerTab popUp = owner.tabAt("/interaction/");
    agent.fails("handover_in_progress", "eval", "1", "--tab", popUp.targetId());
    signIn(popUp, waiting);

    assertThat(waiting.finish().json().path("ended_by").asText()).isEqualTo("condition");
    assertThat(agent.ok("eval", "document.body.innerText")).contains("Hello, kit");
    assertThat(Panel.isOpen(owner)).isFalse();
  }

  private void signIn(OwnerTab tab, Running waiting) {
    tab.element("[name=login]").sendKeys("kit");
    tab.element("[name=password]").sendKeys(PASSWORD + "\n");
    tab.element("[value=consent]");
    agent.fails("handover_timeout", "handover", "wait", "--timeout", "1300");
    assertThat(waiting.isAlive()).isTrue();
    tab.eval("void setTimeout(() => document.querySelector('button').click())");
  }

  private String authorization(String state) {
    return "http://provider.localhost:%d/auth?client_id=mail&response_type=code&scope=openid&redirect_uri=%s&state=%s"
        .formatted(providerPort, site.url("/callback"), state);
  }

  private Answer exchangeCode(Visit visit) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + providerPort + "/token"))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString("mail:mail-secret".getBytes(UTF_8)))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    "grant_type=authorization_code&redirect_uri="
                        + site.url("/callback")
                        + "&code="
                        + visit.parameter("code")))
            .build();
    String user =
        Io.get(
            () -> {
              String tokens =
                  HttpClient.newHttpClient()
                      .send(request, HttpResponse.BodyHandlers.ofString())
                      .body();
              String claims =
                  Splitter.on('.')
                      .splitToList(Json.MAPPER.readTree(tokens).path("id_token").asText())
                      .get(1);
              return Json.MAPPER
                  .readTree(Base64.getUrlDecoder().decode(claims))
                  .path("sub")
                  .asText();
            });
    Answer answer =
        visit.parameter("state").equals("pop-up")
            ? Answer.html("<script>opener.postMessage('" + user + "', '*'); close()</script>")
            : Answer.redirect(visit.parameter("state"));
    return answer.header("Set-Cookie", "user=" + user);
  }
}
