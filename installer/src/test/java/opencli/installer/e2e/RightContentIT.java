package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import org.junit.jupiter.api.Test;

/** Reading commands must neither pass off the wrong page nor cast doubt on the right one. */
class RightContentIT extends EndToEnd {
  @Test
  void webReadRefusesAnErrorPageAndASignIn() {
    site.on("/gone", Answer.html("<h1>Gone</h1>").status(404));
    site.page("/login", "<form><input name=user><input type=password><button>Go</button></form>");
    site.on("/private", Answer.redirect("/login"));
    String gone = site.url("/gone");

    assertThat(opencli.fails("http_error", "web", "read", "--url", gone).path("status").asInt())
        .isEqualTo(404);
    opencli.fails(
        "sign_in_required", "web", "read", "--url", site.url("/private"), "--out", "a.md");
    assertThat(opencli.folder().resolve("a.md")).doesNotExist();
    assertThat(opencli.ok("web", "read", "--url", gone, "--wait-for", "h1")).isEqualTo("# Gone");
    assertThat(opencli.ok("sessions")).doesNotContain("web-read");
  }

  @Test
  void aHiddenHeaderIsNoMissingRow() {
    bind(
        """
        <table id=whole><thead hidden><tr><th>A<th>B<tbody><tr><td>1<td>2</table>
        <table id=part><thead hidden><tr><th>A<th>B<tbody><tr><td>1<td>2<tr hidden><td>3<td>4</table>
        """);

    assertThat(agent.json("table", "#whole").at("/coverage/status").asText()).isEqualTo("unknown");
    assertThat(agent.json("table", "#part").at("/coverage/reasons/0").asText())
        .isEqualTo("The page hides 1 of the rows.");
  }

  @Test
  void aRefusedDialogCallHintsAtACommandThatRuns() {
    bind("<p>Hello");
    String hint =
        agent.fails("cdp_not_allowed", "cdp", "Page.handleJavaScriptDialog").path("hint").asText();

    opencli.ok(hint.substring("opencli ".length()).split(" ", -1));
  }
}
