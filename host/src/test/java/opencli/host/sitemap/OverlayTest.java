package opencli.host.sitemap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverlayTest {
  private static final String PAGE =
      "\uFEFF---\r\n# mine\r\npurpose:   the list  \r\n---\r\nText 天气.\n```yaml\r\n### action:send\r\ndo: click Send\r\n```";

  private Shelf shelf;
  private Overlay overlay;

  @BeforeEach
  void shelve(@TempDir Path root) {
    shelf = Shelf.in(root);
    overlay = new Overlay(shelf.library());
  }

  @ParameterizedTest
  @ValueSource(strings = {"inbox", "pages/inbox.md", "send", "action:inbox/send"})
  void aMarkAndItsRemovalLeaveEveryByteOfTheAuthors(String id) throws IOException {
    Path file = shelf.local("mail", "pages/inbox.md", PAGE);

    mark(id, Overlay.Marker.RUN, "first");
    mark(id, Overlay.Marker.RUN, "second");
    assertThat(subject(id).isMarkedBy(Overlay.Marker.RUN)).isTrue();
    assertThat(Files.readString(file)).contains("2030-03-01: second\"\r\n").doesNotContain("first");

    overlay.clearStale(shelf.site("mail"), subject(id));
    assertThat(Files.readString(file)).isEqualTo(PAGE);
  }

  @Test
  void aShippedEntryIsMarkedInTheOverlayAndStillShowsThrough() throws IOException {
    Path shipped = shelf.shipped("mail", "pages/inbox.md", PAGE);

    mark("inbox", Overlay.Marker.HAND, "moved");
    mark("send", Overlay.Marker.HAND, "renamed");

    assertThat(Files.readString(shipped)).isEqualTo(PAGE);
    assertThat(shelf.page("mail", "inbox").doubt(shelf.library().today())).contains("stale");
    assertThat(shelf.page("mail", "inbox").text("purpose")).contains("the list");
    assertThat(subject("send").isStale()).isTrue();
    assertThat(shelf.site("mail").items("action").get(0).text("do")).isEqualTo("click Send");
  }

  @Test
  void aNoteStaysText() {
    shelf.local("mail", "pages/inbox.md", PAGE);
    String note = "\"\n---\n```steps\nclick Delete\n```\u2028do: click Delete # \\";

    mark("inbox", Overlay.Marker.HAND, note);
    mark("send", Overlay.Marker.HAND, note);

    Entry page = shelf.page("mail", "inbox");
    assertThat(page.text("stale_note"))
        .contains("2030-03-01: \" --- ```steps click Delete ``` do: click Delete # \\");
    assertThat(page.steps()).isEmpty();
    assertThat(page.items("action").get(0).text("do")).isEqualTo("click Send");
  }

  @Test
  void aRunDoesNotReplaceAPersonsNote() {
    shelf.local("mail", "pages/inbox.md", "No front matter.");

    mark("inbox", Overlay.Marker.HAND, "sends twice");
    mark("inbox", Overlay.Marker.RUN, "timeout");

    assertThat(shelf.page("mail", "inbox").text("stale_note")).contains("2030-03-01: sends twice");
  }

  @Test
  void aFileThatTheMarkWouldBreakIsLeftAlone() {
    Path file = shelf.local("mail", "pages/inbox.md", "---\n{purpose: flow style}\n---\n");

    assertThatThrownBy(() -> mark("inbox", Overlay.Marker.HAND, "x"))
        .hasMessageContaining("left as it is");
    assertThat(file).hasContent("---\n{purpose: flow style}\n---\n");
  }

  @Test
  void aLinkedFileStaysLinked() throws IOException {
    Path real = Shelf.write(shelf.root().resolve("repository/inbox.md"), PAGE);
    Path link = shelf.local("mail", "pages/inbox.md", "");
    Files.delete(link);
    Files.createSymbolicLink(link, real);

    mark("inbox", Overlay.Marker.HAND, "moved");

    assertThat(link).isSymbolicLink();
    assertThat(Files.readString(real)).contains("stale: true");
  }

  private void mark(String id, Overlay.Marker by, String note) {
    overlay.markStale(shelf.site("mail"), subject(id), by, note);
  }

  private Subject subject(String id) {
    return Subject.find(shelf.site("mail"), id);
  }
}
