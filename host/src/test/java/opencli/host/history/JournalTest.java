package opencli.host.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  private static final int LIMIT = 2000;

  @TempDir Path folder;

  @Test
  void theLogIsPrivateVersionedAndBounded() throws IOException {
    Journal journal = open();
    IntStream.range(0, 300).forEach(n -> write(journal, "c" + n));

    try (Stream<Path> files = Files.list(folder.resolve("audit"))) {
      assertThat(files)
          .hasSize(2)
          .allSatisfy(
              file -> {
                assertThat(Files.size(file)).isLessThan(LIMIT + 200);
                assertThat(Files.readAllLines(file)).allMatch(line -> line.startsWith("{\"v\":1,"));
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
              });
    }
    assertThat(journal.entries()).hasSize(300);
    assertThat(commands(open())).endsWith("c298", "c299");
  }

  @Test
  void aLineThatACrashCutShortSpoilsNoOther() throws IOException {
    write(open(), "first");
    Files.writeString(file(), "{\"v\":1,\"ti", StandardOpenOption.APPEND);
    Journal next = open();
    write(next, "second");

    assertThat(commands(next)).containsExactly("first", "second");
  }

  @Test
  void historyGoesOnWithoutTheDiskAndTheLogCatchesUp() throws IOException {
    Path obstacle = Files.createFile(folder.resolve("audit"));
    Journal journal = open();
    write(journal, "first");
    assertThat(commands(journal)).containsExactly("first");
    assertThat(journal.isBehind()).isTrue();

    Files.delete(obstacle);
    write(journal, "second");
    assertThat(commands(open())).containsExactly("first", "second");
  }

  private Path file() {
    return folder.resolve("audit/p.jsonl");
  }

  private Journal open() {
    Journal journal = new Journal();
    journal.open(new AuditLog(file(), LIMIT));
    return journal;
  }

  private static void write(Journal journal, String command) {
    journal.add(
        () ->
            new Entry(
                "2027-01-01T00:00:00Z",
                "s",
                command,
                null,
                null,
                null,
                null,
                Entry.OK,
                null,
                null,
                1,
                null));
    journal.flush();
  }

  private static List<String> commands(Journal journal) {
    return journal.entries().stream().map(Entry::command).toList();
  }
}
