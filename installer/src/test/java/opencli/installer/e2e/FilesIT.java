package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import org.junit.jupiter.api.Test;

class FilesIT extends EndToEnd {
  @Test
  void savesThisSessionsDownloadsUnderSafeNewNames() {
    site.on(
        "/report",
        Answer.text("text/csv", "a,b")
            .header("Content-Disposition", "attachment; filename=\"../../report.csv\""));
    site.on(
        "/theirs",
        Answer.text("text/csv", "x")
            .header("Content-Disposition", "attachment; filename=theirs.csv"));
    site.page("/owner", "<a href=/theirs>Theirs</a>");
    bind(
        """
        <a id=link href=/report>Report</a> <a id=popup href=/report target=_blank>New tab</a> <a id=lost href=/none download>Lost</a>
        <a id=blob download=note.txt>Note</a> <button>Nothing</button>
        <script>blob.href = URL.createObjectURL(new Blob(['hello']))</script>\
        """);
    Path kept = opencli.write("in/note.txt", "mine");

    Path report = saved(agent.json("download", "#link", "--path", "in"));
    assertThat(report).hasParent(kept.getParent()).hasContent("a,b");
    assertThat(saved(agent.json("download", "#blob", "--path", "in/")))
        .hasFileName("note (1).txt")
        .hasContent("hello");
    assertThat(kept).hasContent("mine");
    assertThat(saved(agent.json("download", "#popup", "--path", "new/named.csv")))
        .hasFileName("named.csv")
        .hasContent("a,b");
    agent.fails("download_failed", "download", "#lost");
    agent.fails("download_not_seen", "download", "button", "--timeout", "500");

    agent.ok("click", "#link");
    owner.open(site.url("/owner")).eval("document.links[0].click()");
    Eventually.holds("the owner's download is served", () -> !site.visits("/theirs").isEmpty());
    assertThat(saved(agent.json("wait", "download", "REPORT", "--path", "in"))).hasContent("a,b");
    agent.fails("download_not_seen", "wait", "download", "--timeout", "300");
  }

  @Test
  void printsATabThatIsNotInFront() {
    agent.ok("open", site.page("/", "<p style='break-after:page'>One<p>Two"));
    assertThat(Path.of(agent.json("pdf", "page.pdf", "--paper", "a4").path("path").asText()))
        .content(StandardCharsets.ISO_8859_1)
        .startsWith("%PDF-")
        .contains("/Count 2", "/MediaBox [0 0 59", "%%EOF");
  }

  private static Path saved(JsonNode reply) {
    return Path.of(reply.path("filename").asText());
  }
}
