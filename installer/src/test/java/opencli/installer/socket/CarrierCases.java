package opencli.installer.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import opencli.host.home.Home;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.ProfileNames;
import opencli.host.profile.Secrets;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.Running;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the launcher and the Java client must both do. */
abstract class CarrierCases {
  @TempDir Path scratch;
  Home home;
  StandInHost host;
  Terminal opencli;

  /** The same user and folder, with the program under test. */
  abstract Terminal carrier(Terminal launcher);

  @BeforeEach
  void startHost() throws IOException {
    Path user = Files.createDirectory(scratch.toRealPath().resolve("a user"));
    opencli = carrier(Terminal.of(Terminal.DISTRIBUTION, user).withVariable("LC_ALL", "C.UTF-8"));
    home = new Home(opencli.stateFolder());
    host = new StandInHost(home, "first");
  }

  @AfterEach
  void stopHost() {
    host.close();
  }

  /** Runs a bash script in which {@code "$@"} is the program. */
  Terminal bash(String script) {
    return opencli
        .program("bash", "-c", script, "bash")
        .prefixed(opencli.command().toArray(String[]::new));
  }

  @Test
  void argumentsArriveAsTheyWereGiven() {
    opencli.write("list", "expanded");
    List<String> words =
        List.of(
            "",
            " ",
            "a\nb\n\n",
            "@list",
            "*",
            "%s\\n",
            "$HOME `id` &",
            "\"q\" 'q'",
            "\1\177\t\r",
            "-5",
            "x".repeat(100_000));
    JsonNode reply =
        opencli
            .prefixed("echo", "--note=--json")
            .prefixed(words.toArray(String[]::new))
            .json("--", "--help", "--");

    assertThat(reply.path("words").valueStream().map(JsonNode::asText))
        .containsExactlyElementsOf(
            Stream.concat(words.stream(), Stream.of("--help", "--")).toList());
    assertThat(reply.path("note").asText()).isEqualTo("--json");
  }

  @Test
  void textOutsideAsciiArrivesWhole() {
    assertThat(bash("\"$@\" say $'\\303\\251\\346\\227\\245\\360\\237\\230\\200'").ok())
        .isEqualTo("é日😀");
  }

  @Test
  void variablesArrive() {
    assertThat(opencli.withVariable("OPENCLI_X", "a=b\nc").ok("variable", "OPENCLI_X"))
        .isEqualTo("a=b\nc");
    assertThat(opencli.withVariable("API_KEY", "k").ok("variable", "API_KEY")).isEqualTo("unset");
  }

  @Test
  void aMegabyteOfAnyBytesArrivesOnStdin() throws IOException {
    byte[] input = new byte[1 << 20];
    new Random(1).nextBytes(input);
    Files.write(opencli.folder().resolve("in"), input);

    assertThat(bash("cat in | \"$@\" stdin").ok()).isEqualTo(StandInHost.digest(input));
    assertThat(opencli.ok("stdin")).isEqualTo(StandInHost.digest(new byte[0]));
  }

  @Test
  void stdinIsLeftAloneUnlessTheCommandAsks() {
    assertThat(bash("\"$@\" say hi; cat").withStdin("for the next").ok())
        .isEqualTo("hi\nfor the next");
  }

  @Test
  void stdinThatNeverEndsMeetsTheDeadline() throws Exception {
    Process process = opencli.builder("stdin", "--timeout", "0").start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("\"timeout\"", "standard input");
    assertThat(process.waitFor()).isEqualTo(1);
  }

  @Test
  void stdinThatCannotBeReadIsNotTakenForEmpty() {
    bash("\"$@\" stdin < .").run().fails("file_error");
  }

  @Test
  void stdinPastTheLimitIsRefused() {
    bash("\"$@\" stdin < /dev/zero").run().fails("too_large");
  }

  @Test
  void twentyMegabytesComeBack() {
    String expected = StandInHost.lines(1_500_000);
    assertThat(expected.length()).isGreaterThan(20_000_000);
    assertThat(opencli.run("lines", "1500000").out().equals(expected)).isTrue();
  }

  @Test
  void pathsAreTheCallers() throws IOException {
    Path file = opencli.write("sub dir/a.txt", "alpha");
    Terminal inSub = opencli.in(file.getParent());

    assertThat(inSub.ok("cat", "a.txt")).isEqualTo(StandInHost.digest("alpha".getBytes(UTF_8)));
    assertThat(inSub.ok("cat", "~/sub dir/a.txt")).startsWith("5 ");
    Path saved = Path.of(inSub.ok("save", "../new/b.bin"));
    assertThat(saved)
        .isEqualTo(opencli.folder().resolve("new/b.bin"))
        .hasBinaryContent(new byte[] {0, -1, 7});
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
        .isEqualTo("rw-------");
    assertThat(inSub.run("cat", "missing").status()).isEqualTo(2);
    inSub.fails("not_a_file", "save", ".");
  }

  @Test
  void descriptorsAreTheCallersAndNeverTheHosts() {
    assertThat(bash("\"$@\" cat <(printf alpha)").ok()).startsWith("5 ");
    assertThat(opencli.withStdin("beta").ok("cat", "/dev/stdin")).startsWith("4 ");
    opencli.fails("not_a_file", "save", "/dev/stdout");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "100000"})
  void aClosedPipeEndsAStreamQuietly(String lineSize) {
    Finished piped = bash("\"$@\" stream " + lineSize + " | head -n 2").run();

    assertThat(piped.ok().lines()).hasSize(2).last().asString().startsWith("{\"n\":1,");
    assertThat(piped.err()).isEmpty();
    Eventually.holds("the stream ends", () -> host.cancelled.get() == 1);
  }

  @Test
  void ctrlCCancelsAndShowsWhatWasDone() {
    Running hanging =
        opencli
            .program("env", "--default-signal=INT")
            .prefixed(opencli.command().toArray(String[]::new))
            .start("hang");
    hanging.awaitOutput("waiting");
    hanging.interrupt();
    Finished ended = hanging.finish();

    assertThat(ended.status()).isEqualTo(130);
    assertThat(ended.out()).isEqualTo("\"waiting\"\nkept so far\n");
    assertThat(ended.err()).isEmpty();
  }

  @Test
  void aKilledCallerCancels() throws IOException {
    Process process = opencli.builder("hang").start();
    Eventually.holds("it starts", () -> host.started.get() == 1);
    process.destroyForcibly();

    Eventually.holds("it is cancelled", () -> host.cancelled.get() == 1);
  }

  @Test
  void aCommandWhoseHostDiesIsNotSentAgain() {
    Running hanging = opencli.start("hang");
    hanging.awaitOutput("waiting");
    try (StandInHost next = new StandInHost(home, "first")) {
      host.close();
      Finished ended = hanging.finish();

      assertThat(ended.status()).isEqualTo(1);
      assertThat(ended.out()).contains("\"command_result_unknown\"", "\"effect\":\"unknown\"");
      assertThat(next.started).hasValue(0);
    }
  }

  @Test
  void whoeverTookAStalePortLearnsNothing() throws Exception {
    Secrets stale = Secrets.random();
    try (ServerSocket stranger = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Endpoints(home)
          .publish(
              new Endpoint(
                  "a-stale", stranger.getLocalPort(), Integer.MAX_VALUE, Integer.MAX_VALUE, stale));
      Running saying = opencli.start("say", "hunter2");
      try (Socket caller = stranger.accept()) {
        caller
            .getOutputStream()
            .write(("HTTP/1.1 101 OK\r\n\r\np" + stale.greeting() + "\0").getBytes(UTF_8));
        assertThat(new String(caller.getInputStream().readAllBytes(), UTF_8))
            .doesNotContain("hunter2", stale.token(), stale.proof(), "a user");
      }
      assertThat(saying.finish().ok()).isEqualTo("hunter2");
    }
  }

  @Test
  void aDamagedRecordIsPassedOver() {
    opencli.write(".opencli/hosts/a.endpoint", "format=1\nport=$(touch ran)\nproof=x\n\0");
    opencli.write(".opencli/hosts/b.endpoint", "");

    assertThat(opencli.run("tabs"))
        .extracting(Finished::out, Finished::err)
        .containsExactly("first\n", "");
    assertThat(opencli.folder().resolve("ran")).doesNotExist();
  }

  @Test
  void aCommandWaitsForAHostThatIsOnItsWay() {
    host.close();
    new Endpoints(home).markStopped("first");
    Running waiting = opencli.start("tabs");
    Eventually.holds("it wakes the host", () -> !new Endpoints(home).published().isEmpty());
    host = new StandInHost(home, "first");

    assertThat(waiting.finish().ok()).isEqualTo("first");
  }

  @Test
  void theWaitForAHostCountsAgainstTheTimeout() {
    host.close();
    new Endpoints(home).markStopped("first");
    Running waiting = opencli.start("limit", "--timeout", "60000");
    Eventually.holds("it wakes the host", () -> !new Endpoints(home).published().isEmpty());
    host = new StandInHost(home, "first");

    assertThat(waiting.finish().ok()).containsPattern("after [1-5]\\d{4} ms");
    assertThat(opencli.ok("limit", "--timeout", "60000")).contains("after 60000 ms");
  }

  @Test
  void eachProfileGetsItsOwnCommands() {
    try (StandInHost second = new StandInHost(home, "second")) {
      assertThat(opencli.fails("profile_required", "tabs").path("profiles")).hasSize(2);
      assertThat(opencli.ok("--profile", "second", "tabs")).isEqualTo("second");
      assertThat(opencli.withVariable("OPENCLI_PROFILE", "second").ok("tabs", "--profile=first"))
          .isEqualTo("first");
      opencli.fails("profile_disconnected", "tabs", "--profile", "third");
      ProfileNames.load(home).withDefault(second.endpoint.profile()).save(home);
      assertThat(opencli.ok("tabs")).isEqualTo("second");
    }
  }

  @Test
  void errorsHaveOneFormAndNoTrace() {
    Finished crashed = opencli.run("crash");
    crashed.fails("internal_error");
    assertThat(crashed.status()).isEqualTo(1);
    assertThat(crashed.out() + crashed.err()).doesNotContain("\tat ").hasLineCount(1);
    assertThat(opencli.run("say").status()).isEqualTo(2);
  }

  @Test
  void escapesNeverReachTheOutput() {
    assertThat(opencli.ok("say", "a\033]0;owned\007\rb"))
        .isEqualTo("a\\u001b]0;owned\\u0007\\u000db");
    assertThat(opencli.json("say", "a\033b", "--json").path("text").asText()).isEqualTo("a\033b");
  }
}
