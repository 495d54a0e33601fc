package opencli.installer.e2e.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.json.Json;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.devtools.Command;
import org.openqa.selenium.devtools.Connection;
import org.openqa.selenium.devtools.DevToolsException;
import org.openqa.selenium.devtools.SeleniumCdpConnection;
import org.openqa.selenium.devtools.idealized.target.model.SessionID;
import org.openqa.selenium.remote.http.ClientConfig;

/**
 * One run of the browser under Selenium. Tabs are opened and read over Selenium's browser-wide
 * connection, because WebDriver calls bring a tab to the front and fail while it shows a dialog.
 */
final class Chromium implements AutoCloseable {
  private final ChromeDriver driver;
  private final Connection connection;

  Chromium(ChromeOptions options, Map<String, String> variables) {
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Programs.find("chromedriver").toFile())
            .withEnvironment(variables)
            .build();
    driver = new ChromeDriver(service, options);
    connection =
        SeleniumCdpConnection.create(driver.getCapabilities(), ClientConfig.defaultConfig())
            .orElseThrow();
  }

  ChromeDriver driver() {
    return driver;
  }

  @CanIgnoreReturnValue
  JsonNode send(String method, Map<String, Object> params) {
    return send(null, method, params);
  }

  /** Attaches only for the one call, so that the test's own debugger changes nothing. */
  @CanIgnoreReturnValue
  JsonNode sendTo(String targetId, String method, Map<String, Object> params) {
    String session =
        send("Target.attachToTarget", Map.of("targetId", targetId, "flatten", true))
            .path("sessionId")
            .asText();
    try {
      return send(new SessionID(session), method, params);
    } finally {
      var unused =
          connection.send(
              null, new Command<>("Target.detachFromTarget", Map.of("sessionId", session)));
    }
  }

  JsonNode evaluate(String targetId, String expression) {
    JsonNode reply =
        sendTo(
            targetId,
            "Runtime.evaluate",
            Map.of("expression", expression, "awaitPromise", true, "returnByValue", true));
    assertThat(reply.has("exceptionDetails")).as("%s threw: %s", expression, reply).isFalse();
    return reply.at("/result/value");
  }

  Stream<JsonNode> targets(String type) {
    return send("Target.getTargets", Map.of())
        .path("targetInfos")
        .valueStream()
        .filter(target -> target.path("type").asText().equals(type));
  }

  private JsonNode send(SessionID session, String method, Map<String, Object> params) {
    try {
      Command<Object> command = new Command<>(method, params, Object.class);
      return Json.tree(connection.sendAndWait(session, command, Duration.ofSeconds(30)));
    } catch (DevToolsException e) {
      throw new AssertionError(method + " failed", e);
    }
  }

  @Override
  public void close() {
    connection.close();
    driver.quit();
  }
}
