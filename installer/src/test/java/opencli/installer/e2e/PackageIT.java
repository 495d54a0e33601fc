package opencli.installer.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opencli.host.home.Product;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Terminal;
import org.junit.jupiter.api.Test;

/** The two files that a release consists of. */
class PackageIT extends EndToEnd {
  private static final Path ARCHIVE = built("opencli-%s.tar.gz");
  private static final Path STORE_ZIP = built("opencli-extension-%s.zip");

  @Test
  void theArchiveWorksUnderAPathWithSpacesAndUpgradesInPlace() throws IOException {
    Path folder = Files.createDirectory(opencli.folder().resolve("My Tools (it's mine)"));
    Terminal unpack = opencli.in(folder).program("tar", "-xzf", ARCHIVE.toString());
    unpack.ok();
    useOwnBrowser(new BrowserSetup().distribution(folder.resolve("opencli")));
    Path notes = opencli.in(opencli.stateFolder()).write("sites/mine/notes.md", "mine");

    owner.quit();
    unpack.ok();
    owner.start();

    opencli.ok("doctor");
    bind("<title>Bound</title>");
    assertThat(agent.ok("get", "title")).isEqualTo("Bound");
    assertThat(notes).hasContent("mine");
    assertThat(folder.resolve("opencli/LICENSE")).content().contains("Apache License");
    assertThat(folder.resolve("opencli/lib").toFile().list())
        .as("a jar with a version in its name would outlast an upgrade")
        .noneMatch(name -> name.matches(".*-\\d+\\.\\d.*"));
  }

  @Test
  void theStoreZipWorksOnceItsIdIsTrusted() throws IOException {
    Path distribution = opencli.folder().resolve("opencli");
    opencli.program("tar").ok("-xzf", ARCHIVE.toString(), "--exclude=opencli/extension");
    Path extension = Files.createDirectory(distribution.resolve("extension"));
    opencli.in(extension).program("jar").ok("xf", STORE_ZIP.toString());
    JsonNode manifest = Json.MAPPER.readTree(extension.resolve("manifest.json").toFile());
    assertThat(manifest.has("key")).isFalse();
    assertThat(manifest.path("version").asText()).isEqualTo(Product.VERSION);

    Terminal user = Terminal.of(distribution, opencli.folder());
    user.ok("install", "--extension-id", idWithoutKey(extension));
    startBrowser(new BrowserSetup().distribution(distribution).sameUserAs(user));

    user.ok("doctor");
  }

  @Test
  void everyLibraryIsInTheNotices() throws IOException {
    List<String> named =
        Pattern.compile("(?m)^\\|.*?`(.+?)`")
            .matcher(Files.readString(Terminal.DISTRIBUTION.resolve("THIRD-PARTY.md")))
            .results()
            .map(row -> row.group(1))
            .toList();

    assertThat(Terminal.DISTRIBUTION.resolve("lib").toFile().list())
        .filteredOn(jar -> !jar.startsWith("opencli."))
        .isNotEmpty()
        .allMatch(jar -> named.stream().anyMatch(group -> jar.startsWith(group + ".")));
    JsonNode bundled = Json.MAPPER.readTree(Path.of("../extension/package.json").toFile());
    assertThat(bundled.path("dependencies").fieldNames()).toIterable().isSubsetOf(named);
  }

  /** Chrome names an unpacked extension that has no key after its path. */
  private static String idWithoutKey(Path folder) {
    return Hashing.sha256()
        .hashString(folder.toString(), UTF_8)
        .toString()
        .substring(0, 32)
        .chars()
        .mapToObj(digit -> Character.toString('a' + Character.digit(digit, 16)))
        .collect(Collectors.joining());
  }

  private static Path built(String name) {
    return Terminal.DISTRIBUTION.resolveSibling(name.formatted(Product.VERSION));
  }
}
