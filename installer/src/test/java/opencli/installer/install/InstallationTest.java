package opencli.installer.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import opencli.host.home.Product;
import opencli.host.json.Json;
import opencli.installer.machine.Brand;
import opencli.installer.machine.Machine;
import opencli.installer.machine.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstallationTest {
  private static final String MANIFEST = "/NativeMessagingHosts/opencli.host.json";

  @TempDir Path user;
  private final Map<String, String> variables = new HashMap<>();
  private final FakeRegistry registry = new FakeRegistry(new HashMap<>());

  private record FakeRegistry(Map<String, String> keys) implements Registry {
    @Override
    public Optional<String> read(String key) {
      return Optional.ofNullable(keys.get(key));
    }

    @Override
    public void write(String key, String value) {
      keys.put(key, value);
    }

    @Override
    public void delete(String key) {
      keys.remove(key);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "LINUX, chrome, .config/google-chrome",
    "LINUX, chromium, .config/chromium",
    "LINUX, edge, .config/microsoft-edge",
    "LINUX, brave, .config/BraveSoftware/Brave-Browser",
    "MACOS, chrome, Library/Application Support/Google/Chrome",
    "MACOS, chromium, Library/Application Support/Chromium",
    "MACOS, edge, Library/Application Support/Microsoft Edge",
    "MACOS, brave, Library/Application Support/BraveSoftware/Brave-Browser",
    "MACOS, brave, Library/Application Support/Google/Chrome",
  })
  void writesTheManifestWhereTheBrowserLooks(Platform platform, String brand, String folder)
      throws IOException {
    Machine machine = machine(platform);
    install(machine, Registration.of(machine, Brand.withId(brand)));

    JsonNode manifest = read(user.resolve(folder + MANIFEST));
    assertThat(manifest.path("name").asText()).isEqualTo("opencli.host");
    assertThat(manifest.path("type").asText()).isEqualTo("stdio");
    assertThat(Path.of(manifest.path("path").asText())).isAbsolute().isExecutable();
    assertThat(manifest.path("allowed_origins").toString())
        .isEqualTo("[\"chrome-extension://" + Product.EXTENSION_ID + "/\"]");
  }

  @Test
  void followsXdgConfigHome() {
    variables.put("XDG_CONFIG_HOME", user.resolve("xdg").toString());
    install(machine(Platform.LINUX), Registration.everyBrowser(machine(Platform.LINUX)));

    assertThat(user.resolve("xdg/chromium" + MANIFEST)).exists();
    assertThat(user.resolve(".config")).doesNotExist();
  }

  @Test
  void onWindowsRegistryKeysLeadToABatchFile() throws IOException {
    variables.put("OPENCLI_HOME", user.resolve("100% mine & yours").toString());
    Machine machine = machine(Platform.WINDOWS);
    Installation installation = install(machine, Registration.of(machine, user.resolve("any")));

    String suffix = "\\NativeMessagingHosts\\opencli.host";
    assertThat(registry.keys())
        .hasSize(4)
        .containsKeys(
            "HKCU\\Software\\Chromium" + suffix, "HKCU\\Software\\Microsoft\\Edge" + suffix);
    Path manifest = Path.of(registry.keys().get("HKCU\\Software\\Google\\Chrome" + suffix));
    assertThat(Path.of(read(manifest).path("path").asText()))
        .hasFileName("host.cmd")
        .content()
        .startsWith("@echo off\r\n")
        .contains("100%% mine & yours\"\r\n");

    installation.remove(installation.recorded());
    assertThat(registry.keys()).isEmpty();
    assertThat(machine.home().root()).isEmptyDirectory();
  }

  @Test
  void theScriptTakesAwkwardPathsAsText() throws IOException {
    Path odd = Files.createDirectory(user.resolve("it's $(touch x) \"a\" `b` %s\\"));
    Path java =
        Files.writeString(
            odd.resolve("java"), "#!/bin/sh\nprintf '%s\\n' \"$OPENCLI_HOME\" \"$@\"");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    Machine machine =
        new Machine(Platform.LINUX, Map.of("OPENCLI_HOME", odd.toString()), java, odd);
    HostScript.write(machine);

    Process script = new ProcessBuilder(HostScript.path(machine).toString(), "origin").start();

    assertThat(script.inputReader().lines())
        .containsExactly(
            odd.toString(),
            "@" + odd + "/bin/host.jvm",
            "-cp",
            odd + "/lib/*",
            "opencli.installer.Main",
            "host",
            "origin");
  }

  @Test
  void aStoreIdReachesEarlierRegistrationsAndOutlastsLaterInstalls() throws IOException {
    Machine machine = machine(Platform.LINUX);
    List<Registration> first = Registration.of(machine, user.resolve("first"));
    Installation installation = install(machine, first);
    installation.add(Registration.of(machine, Brand.EDGE), List.of("a".repeat(32)));
    installation.add(Registration.of(machine, Brand.EDGE), List.of());

    assertThat(installation.recorded()).hasSize(2);
    assertThat(read(user.resolve("first" + MANIFEST)).path("allowed_origins")).hasSize(2);
  }

  @Test
  void uninstallingRemovesOnlyWhatIsOurs() throws IOException {
    Machine machine = machine(Platform.LINUX);
    Installation installation = install(machine, Registration.everyBrowser(machine));
    Path notes = Files.writeString(machine.home().resolve("notes.md"), "mine");
    Path neighbour = user.resolve(".config/chromium/NativeMessagingHosts/other.json");
    Files.writeString(neighbour, "{}");
    Path takenOver = user.resolve(".config/microsoft-edge" + MANIFEST);
    Files.writeString(takenOver, "{\"path\": \"/another/state/folder/host\"}");

    assertThat(installation.remove(Registration.of(machine, Brand.CHROME))).hasSize(1);
    assertThat(HostScript.path(machine)).exists();
    assertThat(installation.remove(Registration.everyBrowser(machine))).hasSize(2);
    assertThat(installation.remove(Registration.everyBrowser(machine))).isEmpty();

    try (Stream<Path> left = Files.walk(user)) {
      assertThat(left.filter(Files::isRegularFile))
          .containsExactlyInAnyOrder(notes, neighbour, takenOver);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "{", "[]", "{\"format\": 1}"})
  void installingMendsADamagedReceipt(String damaged) throws IOException {
    Machine machine = machine(Platform.LINUX);
    install(machine, Registration.everyBrowser(machine));
    Files.writeString(Receipt.path(machine), damaged);

    assertThat(install(machine, Registration.everyBrowser(machine)).recorded()).hasSize(4);
  }

  @Test
  void aPlaceThatCannotBeWrittenIsNamedAndEarlierOnesCanStillBeRemoved() throws IOException {
    Machine machine = machine(Platform.LINUX);
    Path file = Files.writeString(user.resolve("file"), "mine");
    List<Registration> places = new ArrayList<>(Registration.of(machine, user.resolve("good")));
    places.addAll(Registration.of(machine, file));

    assertThatThrownBy(() -> install(machine, places)).hasMessageContaining(file.toString());

    assertThat(file).hasContent("mine");
    assertThat(new Installation(machine, registry).recorded()).containsExactly(places.get(0));
  }

  @Test
  void findsSnapAndFlatpakBrowsers() throws IOException {
    Files.createDirectories(user.resolve("snap/chromium"));
    Files.createDirectories(user.resolve(".var/app/com.google.Chrome"));

    assertThat(Brand.confinedCopies(machine(Platform.LINUX)))
        .containsExactly("chromium (Snap)", "chrome (Flatpak)");
  }

  private Machine machine(Platform platform) {
    variables.put("HOME", user.toString());
    return new Machine(platform, variables, Path.of("/jdk/bin/java"), Path.of("/opt/opencli"));
  }

  @CanIgnoreReturnValue
  private Installation install(Machine machine, List<Registration> places) {
    Installation installation = new Installation(machine, registry);
    installation.add(places, List.of());
    return installation;
  }

  private static JsonNode read(Path file) throws IOException {
    return Json.MAPPER.readTree(file.toFile());
  }
}
