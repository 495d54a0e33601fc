package opencli.installer.socket;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import opencli.host.failure.Hint;
import opencli.host.profile.Endpoints;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;

class LauncherIT extends CarrierCases {
  @Override
  Terminal carrier(Terminal launcher) {
    return launcher;
  }

  @Test
  void anOrdinaryCommandStartsNoOtherProgram() {
    Terminal withNoPrograms =
        opencli
            .program("/bin/bash", opencli.command().get(0))
            .withVariable("PATH", "/nowhere")
            .withVariable("JAVA_HOME", "");

    assertThat(withNoPrograms.run("say", "hi"))
        .extracting(Finished::out, Finished::err)
        .containsExactly("hi\n", "");
    stopForGood();
    withNoPrograms.fails("java_not_found", "tabs");
  }

  @Test
  void findsJavaClientThroughLinksAndSpacesInAnyLocale() throws IOException {
    stopForGood();
    Path bin = Files.createDirectories(opencli.folder().resolve("my bin"));
    Files.createSymbolicLink(bin.resolve("far"), Path.of(opencli.command().get(0)));
    Files.createSymbolicLink(bin.resolve("near"), Path.of("far"));

    Finished typo = bash("LC_ALL=C 'my bin/near' daemon $'caf\\303\\251'").run();
    assertThat(typo.fails("usage_error").path("message").asText()).contains("café");
  }

  @Test
  void theCallersShellOptionsChangeNothing() {
    Finished traced =
        opencli
            .withVariable("SHELLOPTS", "xtrace:errexit:nounset:noglob:allexport")
            .run("say", "hi");

    assertThat(traced.ok()).isEqualTo("hi");
    assertThat(traced.err()).doesNotContain(host.endpoint.secrets().token());
  }

  @Test
  void progressIsShownOnlyOnATerminalAndThenErased() {
    String line = Hint.join(List.of(opencli.command().get(0), "hang", "--timeout", "0"));

    assertThat(
            opencli.withVariable("TERM", "xterm").program("script", "-qec", line, "/dev/null").ok())
        .startsWith("\r\033[Khanging\r\033[K\"waiting\"");
    assertThat(opencli.withVariable("TERM", "xterm").run("hang", "--timeout", "0").err()).isEmpty();
  }

  @Test
  void bytesThatAreNotTextAreRefused() {
    assertThat(bash("\"$@\" say $'caf\\351'").run().fails("usage_error").path("message").asText())
        .contains("UTF-8");
  }

  private void stopForGood() {
    host.close();
    new Endpoints(home).withdraw(host.endpoint);
  }

  @Test
  void saysSoWhenThereIsNoBrowser() {
    stopForGood();

    assertThat(opencli.fails("extension_not_connected", "tabs").path("hint").asText())
        .isEqualTo("opencli doctor");
    new Endpoints(home).noteStartFailure(Optional.of("The extension is version 9."));
    assertThat(opencli.withVariable("OPENCLI_BROWSER_CONNECT_TIMEOUT", "0").run("tabs").out())
        .contains("version 9");
  }
}
