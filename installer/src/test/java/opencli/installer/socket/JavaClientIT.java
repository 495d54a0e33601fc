package opencli.installer.socket;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import opencli.host.profile.Secrets;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;

class JavaClientIT extends CarrierCases {
  @Override
  Terminal carrier(Terminal launcher) {
    return launcher.program(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "@" + Terminal.DISTRIBUTION.resolve("bin/client.jvm"),
        "-cp",
        Terminal.DISTRIBUTION.resolve("lib") + "/*",
        "opencli.installer.Main");
  }

  /** Has no endpoint record, as on another machine. */
  private Terminal remote(String token) {
    return opencli
        .withVariable("OPENCLI_HOME", scratch.resolve("elsewhere").toString())
        .withVariable("OPENCLI_ENDPOINT", "127.0.0.1:" + host.endpoint.port())
        .withVariable(
            "OPENCLI_TOKEN_FILE", opencli.write("token", "\uFEFF" + token + "\r\n").toString());
  }

  @Test
  void reachingAHostLoadsNoLibrary() {
    Terminal logging = opencli.withVariable("_JAVA_OPTIONS", "-Xlog:class+load:file=loaded");
    logging.ok("tabs");

    assertThat(opencli.folder().resolve("loaded"))
        .content()
        .contains("opencli.cli.client")
        .doesNotContain("picocli", "jetty", "jackson");
  }

  @Test
  void aRemoteCallerServesTheFilesThatItNamed() {
    Terminal remote = remote(host.endpoint.secrets().token());
    opencli.write("a.txt", "alpha");

    assertThat(remote.ok("cat", "a.txt")).startsWith("5 ");
    assertThat(Path.of(remote.ok("save", "out/b c.bin"))).hasBinaryContent(new byte[] {0, -1, 7});
    remote.fails("file_not_found", "cat", "missing");
    remote.fails("profile_disconnected", "tabs", "--profile", "second");
  }

  @Test
  void aRemoteCallerServesNoOtherFile() {
    Terminal remote = remote(host.endpoint.secrets().token());
    Path secret = opencli.write("private", "mine");

    remote.fails("path_not_named", "pry");
    remote.fails("path_not_named", "scribble");
    assertThat(secret).hasContent("mine");
  }

  @Test
  void aRemoteCallerIsToldWhatIsWrongWithItsSettings() {
    Terminal remote = remote(Secrets.random().token());

    remote.fails("endpoint_unreachable", "tabs");
    remote.withVariable("OPENCLI_ENDPOINT", "not an address").fails("usage_error", "tabs");
    remote.withVariable("OPENCLI_TOKEN_FILE", "").fails("usage_error", "tabs");
    remote("short").fails("usage_error", "tabs");
  }
}
