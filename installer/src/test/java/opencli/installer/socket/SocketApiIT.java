package opencli.installer.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.home.Home;
import opencli.host.json.Json;
import opencli.host.server.Frames;
import opencli.host.server.Limits;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SocketApiIT {
  @TempDir Path user;
  private StandInHost host;
  private String bearer;

  @BeforeEach
  void startHost() {
    host = new StandInHost(new Home(user.resolve(".opencli")), "first");
    bearer = "Authorization: Bearer " + host.endpoint.secrets().token();
  }

  @AfterEach
  void stopHost() {
    host.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /",
        "GET /status",
        "POST /command",
        "GET /ws",
        "GET /terminal",
        "POST /stop",
        "OPTIONS /command"
      })
  void everyPathWantsItsSecret(String request) throws IOException {
    assertThat(http(request, "", "Host: 127.0.0.1")).startsWith("HTTP/1.1 401");
    assertThat(http(request, "", "Host: 127.0.0.1", bearer + "0")).startsWith("HTTP/1.1 401");
    assertThat(http(request, "", "Host: 127.0.0.1", bearer, "Origin: null"))
        .startsWith("HTTP/1.1 403")
        .doesNotContain("Access-Control");
    assertThat(http(request, "", "Host: localhost.example.test", bearer))
        .startsWith("HTTP/1.1 403");
  }

  @Test
  void theGreetingRunsNothing() throws IOException {
    String greeting = host.endpoint.secrets().greeting();

    assertThat(http("GET /status", "", "Host: localhost", "Authorization: Bearer " + greeting))
        .startsWith("HTTP/1.1 401");
    assertThat(converse(("t" + greeting + "\0whang\0g\0").getBytes(UTF_8)))
        .endsWith(host.endpoint.secrets().proof() + "\0");
    assertThat(host.started).hasValue(0);
  }

  @Test
  void httpRunsOneCommand() throws IOException {
    assertThat(post("{\"argv\":[\"say\",\"é\"]}"))
        .endsWith("{\"result\":{\"text\":\"é\"},\"text\":\"é\",\"exit\":0}\n");
    assertThat(post("{\"argv\":[\"stdin\"],\"stdin\":\"abc\"}")).contains("\"text\":\"3 ");
    assertThat(post("{\"argv\":[\"say\"]}"))
        .startsWith("HTTP/1.1 200")
        .contains("\"usage_error\"", "\"exit\":2");
    assertThat(post("{\"argv\":[\"hang\",\"--timeout\",\"0\"]}"))
        .contains("{\"status\":\"hanging\"}\n", "{\"line\":\"waiting\"}\n");
    assertThat(post("{\"argv\":[\"save\",\"relative\"]}")).contains("\"usage_error\"");
    assertThat(
            post(
                Json.write(
                    Map.of(
                        "argv",
                        List.of("save", "a"),
                        "cwd",
                        user.toString(),
                        "writeFiles",
                        false))))
        .contains("\"forbidden\"");
    assertThat(user.resolve("a")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{",
        "{}",
        "{\"argv\":\"say\"}",
        "{\"argv\":[null]}",
        "{\"argv\":[[]]}"
      })
  void aMalformedRequestIsNamedAsSuch(String body) throws IOException {
    assertThat(post(body)).contains("\"bad_request\"");
  }

  @Test
  void aWebSocketRunsCommandsSideBySide() throws Exception {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    WebSocket socket = openWebSocket(heard);

    socket.sendText("{\"id\":1,\"argv\":[\"hang\"]}", true).join();
    assertThat(List.of(next(heard), next(heard)))
        .containsExactly("{\"id\":1,\"status\":\"hanging\"}", "{\"id\":1,\"line\":\"waiting\"}");
    socket.sendText("{\"id\":\"b\",\"argv\":[\"tabs\",\"--json\"]}", true).join();
    assertThat(next(heard)).isEqualTo("{\"id\":\"b\",\"result\":{\"text\":\"first\"},\"exit\":0}");
    socket.sendText("{\"id\":1,\"argv\":[\"tabs\"]}", true).join();
    assertThat(next(heard)).contains("still running");
    socket.sendText("{\"id\":1,\"cancel\":true}", true).join();
    assertThat(next(heard)).contains("kept so far");

    socket.sendText("{\"id\":2,\"argv\":[\"cat\",\"a.txt\"],\"remote\":true}", true).join();
    assertThat(next(heard)).isEqualTo("{\"id\":2,\"read\":\"a.txt\"}");
    socket.sendText("{\"id\":2,\"answer\":\"YWJj\"}", true).join();
    assertThat(next(heard)).contains("\"text\":\"3 ");

    socket.sendText("{\"id\":3,\"argv\":[\"hang\"]}", true).join();
    next(heard);
    socket.abort();
    Eventually.holds("hanging up cancels", () -> host.cancelled.get() == 2);
  }

  @Test
  void theDocumentedClientWorks() throws IOException {
    String page = Files.readString(Path.of("../docs/socket.md"));
    Matcher example = Pattern.compile("(?s)```python\n(.*?)```").matcher(page);
    assertThat(example.find()).isTrue();

    assertThat(
            Terminal.of(Terminal.DISTRIBUTION, user)
                .program("python3", "-c", example.group(1))
                .ok("say", "hi"))
        .isEqualTo("{'text': 'hi'}");
  }

  @Test
  void requestsPastTheLimitsAreRefused() throws IOException {
    assertThat(request("wecho\0" + "w\0".repeat(Limits.WORDS) + "g\0"))
        .contains("\"too_large\"")
        .endsWith("x1\0");
    assertThat(request("wsay\0w" + "x".repeat(Limits.REQUEST_BYTES) + "\0g\0"))
        .contains("\"too_large\"");
    assertThat(request("v\0".repeat(Limits.REQUEST_BYTES))).contains("\"too_large\"");
  }

  @Test
  void noMutationOfARequestHangsOrBreaksTheHost() throws IOException {
    byte[] sound =
        "d/tmp\0vHOME=/tmp\0wecho\0w--note\0wa\0w--\0wé\0g12\0aYQ==\0nfile_error x\0c\0"
            .getBytes(UTF_8);
    byte[] token = ("t" + host.endpoint.secrets().token() + "\0").getBytes(UTF_8);
    Random random = new Random(7);
    for (int round = 0; round < 1000; round++) {
      byte[] mutant =
          Arrays.copyOf(
              sound, random.nextInt(4) == 0 ? random.nextInt(sound.length) + 1 : sound.length);
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        mutant[random.nextInt(mutant.length)] =
            random.nextBoolean() ? sound[random.nextInt(sound.length)] : (byte) random.nextInt();
      }
      assertThat(converse(token, mutant)).as("round %d", round).doesNotContain("internal_error");
    }
    assertThat(post("{\"argv\":[\"tabs\"]}")).contains("first");
  }

  private String request(String frames) throws IOException {
    return converse(("t" + host.endpoint.secrets().token() + "\0" + frames).getBytes(UTF_8));
  }

  private String converse(byte[]... parts) throws IOException {
    try (Socket socket = connect()) {
      String upgrade =
          "GET /terminal HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nConnection: Upgrade\r\nUpgrade: opencli/1\r\n\r\n";
      socket
          .getOutputStream()
          .write(upgrade.formatted(host.endpoint.secrets().greeting()).getBytes(UTF_8));
      String proof = new Frames(socket.getInputStream()).next(512).text();
      for (byte[] part : parts) {
        socket.getOutputStream().write(part);
      }
      socket.shutdownOutput();
      return proof + "\0" + new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String post(String body) throws IOException {
    return http("POST /command", body, "Host: localhost:1", bearer);
  }

  private String http(String request, String body, String... headers) throws IOException {
    try (Socket socket = connect()) {
      String head =
          request
              + " HTTP/1.0\r\n"
              + String.join("\r\n", headers)
              + "\r\nContent-Length: "
              + body.getBytes(UTF_8).length;
      socket.getOutputStream().write((head + "\r\n\r\n" + body).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private Socket connect() throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), host.endpoint.port());
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
    return socket;
  }

  private WebSocket openWebSocket(BlockingQueue<String> heard) {
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public CompletableFuture<?> onText(WebSocket from, CharSequence text, boolean last) {
            heard.add(text.toString());
            from.request(1);
            return null;
          }
        };
    return HttpClient.newHttpClient()
        .newWebSocketBuilder()
        .header("Authorization", "Bearer " + host.endpoint.secrets().token())
        .buildAsync(URI.create("ws://127.0.0.1:" + host.endpoint.port() + "/ws"), listener)
        .join();
  }

  private static String next(BlockingQueue<String> heard) throws InterruptedException {
    return requireNonNull(heard.poll(20, TimeUnit.SECONDS));
  }
}
