package opencli.installer.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.home.Product;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.port.Transport;

/** Stands where the extension would, and answers each call from {@code script.json}. */
final class ScriptedBrowser implements Transport {
  private static final Pattern PAGE_FUNCTION = Pattern.compile("\\\\\"name\\\\\":\\\\\"(\\w+)");

  private final JsonNode script;
  private final BlockingQueue<Optional<byte[]>> outgoing = new LinkedBlockingQueue<>();

  ScriptedBrowser() throws IOException {
    script =
        Json.MAPPER.readTree(
            Resources.toString(Resources.getResource(ScriptedBrowser.class, "script.json"), UTF_8)
                .replace("$VERSION", Product.VERSION));
  }

  @Override
  public void send(byte[] message) throws IOException {
    JsonNode request = Json.MAPPER.readTree(message);
    String name = request.at("/params/method").asText(request.path("name").asText());
    for (JsonNode event : script.path("events").path(name)) {
      say(Fields.of("event", "debugger.event").and("params", event));
    }
    Matcher function = PAGE_FUNCTION.matcher(request.at("/params/params/expression").asText());
    Object result =
        function.find() ? evaluation(function.group(1)) : script.path("results").path(name);
    say(
        Fields.of("id", request.path("id"))
            .and("result", result instanceof MissingNode ? Map.of() : result));
  }

  @Override
  public Optional<byte[]> receive() {
    return Uninterruptibles.takeUninterruptibly(outgoing);
  }

  void hangUp() {
    outgoing.add(Optional.empty());
  }

  private Object evaluation(String function) {
    return Map.of(
        "result",
        Map.of("type", "string", "value", "value page\n" + script.path("page").path(function)));
  }

  private void say(Fields message) {
    outgoing.add(Optional.of(Json.write(message).getBytes(UTF_8)));
  }
}
