package opencli.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import opencli.host.failure.Failure;
import opencli.host.server.ServerError;
import opencli.host.server.Surroundings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamedFilesTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("a.txt"), "see secret");
    Files.writeString(folder.resolve("secret"), "mine");
    Files.writeString(folder.resolve("steps"), "upload 3 'a.txt'\n");
  }

  @Test
  void anArgumentNamesAFileHoweverItIsSpelt() {
    assertThat(named("upload", "./a.txt").read(folder + "/a.txt")).hasSize(10);
    assertThat(named("eval", "--file=~/a.txt").read("a.txt")).hasSize(10);
  }

  @Test
  void aFolderGivesNothingToReadAndOnlyNewFilesToWrite() {
    NamedFiles files = named("download", "--dir", ".");

    assertThat(Path.of(files.write("report.pdf", new byte[1]))).hasSize(1);
    refused(() -> files.read("secret"));
    for (String path : List.of("secret", ".bashrc", "../outside", "deeper/file")) {
      refused(() -> files.write(path, new byte[1]));
    }
  }

  @Test
  void aBatchNamesFilesButTheirContentDoesNot() {
    NamedFiles files = named("browser", "s", "batch", "steps");
    refused(() -> files.read("a.txt"));
    files.read("steps");

    assertThat(files.read("a.txt")).hasSize(10);
    refused(() -> files.read("secret"));
    refused(() -> files.read("txt"));
  }

  @Test
  void textThatIsTypedNamesNothing() {
    NamedFiles files = named("fill", "4", "my secret plan");
    files.sent("secret".getBytes(UTF_8));

    refused(() -> files.read("secret"));
  }

  private NamedFiles named(String... words) {
    return new NamedFiles(
        new Surroundings(folder.toString(), Map.of("HOME", folder.toString()), false),
        List.of(words));
  }

  private static void refused(Runnable access) {
    assertThatThrownBy(access::run)
        .isInstanceOfSatisfying(
            Failure.class,
            failure -> assertThat(failure.code()).isEqualTo(ServerError.PATH_NOT_NAMED));
  }
}
