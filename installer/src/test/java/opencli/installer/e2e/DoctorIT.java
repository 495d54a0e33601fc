package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;

class DoctorIT extends EndToEnd {
  @Test
  void passesWhenTheExtensionAnswers() {
    JsonNode report = opencli.json("doctor", "--json");

    assertThat(report.path("ok").asBoolean()).isTrue();
    assertThat(report.path("checks").findValuesAsText("name"))
        .containsExactly("registration", "script", "java", "host", "extension");
  }

  @Test
  void namesEachBrokenLinkWithACureThatWorks() throws IOException {
    Terminal user = newUser();
    assertThat(failures(user)).containsOnlyKeys("registration", "host");
    user.ok("install", "--user-data-dir", "not there yet");
    Files.createDirectories(user.home().resolve("snap/chromium"));
    Files.delete(user.home().resolve("not there yet/NativeMessagingHosts/opencli.host.json"));
    Files.delete(user.stateFolder().resolve("native/host"));

    Map<String, JsonNode> broken = failures(user);

    assertThat(broken).containsOnlyKeys("registration", "script", "host");
    assertThat(broken.get("host").toString()).contains("chromium (Snap)", "chrome://extensions");
    String cure = broken.get("registration").path("hint").asText();
    user.program("sh", "-c").ok(cure.replaceFirst("opencli", "\"\\$0\""), user.command().get(0));
    assertThat(failures(user)).containsOnlyKeys("host");
  }

  @Test
  void aMovedJdkIsSurvivedAndNamed() throws IOException {
    useOwnBrowser(new BrowserSetup());
    owner.quit();
    for (String name : List.of("native/host", "native/receipt.json")) {
      Path file = opencli.stateFolder().resolve(name);
      Files.writeString(
          file, Files.readString(file).replace(System.getProperty("java.home"), "/moved/jdk"));
    }
    owner.start();

    Map<String, JsonNode> broken = failures(opencli);

    assertThat(broken).containsOnlyKeys("java");
    assertThat(broken.get("java").path("detail").asText()).contains("/moved/jdk/bin/java");
    opencli.ok("install");
    assertThat(opencli.ok("doctor")).endsWith("Everything looks good!");
  }

  @Test
  void theClientStartsWithoutJetty() {
    Terminal user = newUser();
    Path classes = user.home().resolve("classes.txt");

    user.withVariable("_JAVA_OPTIONS", "-Xlog:class+load:file=" + classes)
        .fails("extension_not_connected", "browser", "mail", "bind");

    assertThat(classes)
        .content()
        .contains("opencli.installer.Main")
        .doesNotContain("org.eclipse.jetty");
  }

  private Terminal newUser() {
    return Terminal.of(Terminal.DISTRIBUTION, opencli.folder());
  }

  private static Map<String, JsonNode> failures(Terminal user) {
    Finished doctor = user.run("doctor", "--json");
    assertThat(doctor.status()).as("%s", doctor).isOne();
    return doctor
        .tree()
        .path("checks")
        .valueStream()
        .filter(check -> !check.path("ok").asBoolean())
        .collect(Collectors.toMap(check -> check.path("name").asText(), check -> check));
  }
}
