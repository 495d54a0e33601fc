package opencli.installer.sites;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.function.Consumer;
import opencli.installer.e2e.stage.Owner;

record RoundcubeChecks(Roundcube app) implements CheckedSite {
  @Override
  public String sitemap() {
    return "roundcube";
  }

  @Override
  public void signIn(Owner owner) {
    app.openSignedIn(owner);
  }

  @Override
  public Map<String, Consumer<Round>> checks() {
    return Map.of(
        "search",
        this::search,
        "read",
        this::read,
        "save-draft",
        this::saveDraft,
        "move",
        this::move);
  }

  private void search(Round round) {
    deliverWithReply(round);

    JsonNode results = round.run("query=" + round.word());

    assertThat(results.path("messages").asText())
        .contains("Re: " + round.subject())
        .doesNotContain("Invoice");
    assertThat(results.path("count").asText())
        .endsWith("of " + app.mail().find("INBOX", round.word()).size());
  }

  private void read(Round round) {
    deliverWithReply(round);

    assertThat(round.run("subject=" + round.subject()).path("body").asText().strip())
        .isEqualTo(round.body());
    assertThat(app.mail().find("INBOX", round.word()))
        .filteredOn(Dovecot.Message::isRead)
        .extracting(Dovecot.Message::subject)
        .containsExactly(round.subject());
  }

  private void saveDraft(Round round) {
    round.run("to=team@example.com", "subject=" + round.subject(), "body=" + round.body());

    assertThat(app.mail().find("Drafts", round.word()))
        .singleElement()
        .satisfies(
            draft -> {
              assertThat(draft.subject()).isEqualTo(round.subject());
              assertThat(draft.to()).isEqualTo("team@example.com");
              assertThat(draft.body().strip()).isEqualTo(round.body());
            });
  }

  private void move(Round round) {
    deliverWithReply(round);

    round.run("subject=" + round.subject(), "to=Archive");

    assertThat(app.mail().find("Archive", round.word()))
        .extracting(Dovecot.Message::subject)
        .containsExactly(round.subject());
    assertThat(app.mail().find("INBOX", round.word()))
        .extracting(Dovecot.Message::subject)
        .containsExactly("Re: " + round.subject());
  }

  /** The reply is listed first and contains the subject, so a careless click would take it. */
  private void deliverWithReply(Round round) {
    app.mail().deliver("Sender <sender@example.com>", round.subject(), round.body());
    app.mail().deliver("Other <other@example.com>", "Re: " + round.subject(), "The wrong one.");
  }
}
