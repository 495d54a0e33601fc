package opencli.host.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadRuleTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "'', docs/report.v2.pdf, true",
    "'', .ssh/id, false",
    "'', docs/.env, false",
    "'', docs/../.ssh/id, false",
    "'', state/token, false",
    "~/docs, docs/a/report.pdf, true",
    "~/docs, docs-old/report.pdf, false",
    "~/docs, docs/.git/config, false",
    "~, .ssh/id, false",
    "~, state/token, false",
    "~/.cache/out, .cache/out/chart.png, true",
    "~/state/downloads, state/downloads/a.pdf, true"
  })
  void decidesByFolder(String listed, String file, boolean allowed) throws IOException {
    Files.createDirectories(home.resolve("docs"));
    create(file);
    assertThat(rule(listed).against(home.resolve(file)).isEmpty()).isEqualTo(allowed);
  }

  @Test
  void aLinkNeitherDisguisesNorEscapes() throws IOException {
    Path docs = Files.createDirectories(home.resolve("docs"));
    Path toKey = Files.createSymbolicLink(docs.resolve("photo.png"), create(".ssh/id"));
    Path toOutside = Files.createSymbolicLink(docs.resolve("tax.pdf"), create("private/tax.pdf"));
    Path hiddenByName = Files.createSymbolicLink(home.resolve(".aws"), home.resolve("private"));

    assertThat(rule("").against(toKey)).isPresent();
    assertThat(rule("").against(hiddenByName.resolve("tax.pdf"))).isPresent();
    assertThat(rule("~/docs").against(toOutside)).isPresent();
    assertThat(rule("").against(toOutside)).isEmpty();
  }

  @Test
  void aListedFolderMayBeALink() throws IOException {
    create("disk/docs/a.pdf");
    Path link = Files.createSymbolicLink(home.resolve("docs"), home.resolve("disk/docs"));
    assertThat(rule("~/docs").against(link.resolve("a.pdf"))).isEmpty();
  }

  private UploadRule rule(String listed) throws IOException {
    return UploadRule.of(
        listed.isEmpty() ? List.of() : List.of(listed),
        home,
        Files.createDirectories(home.resolve("state")));
  }

  private Path create(String file) throws IOException {
    Path path = home.resolve(file).normalize();
    Files.createDirectories(path.getParent());
    return Files.writeString(path, "x");
  }
}
