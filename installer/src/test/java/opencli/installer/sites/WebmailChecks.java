package opencli.installer.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.function.Consumer;
import opencli.installer.demo.Mailbox.Mail;
import opencli.installer.demo.Webmail;
import opencli.installer.e2e.stage.Owner;

record WebmailChecks(Webmail app) implements CheckedSite {
  @Override
  public String sitemap() {
    return "demomail";
  }

  @Override
  public void signIn(Owner owner) {
    app.openSignedIn(owner);
  }

  @Override
  public Map<String, Consumer<Round>> checks() {
    return Map.of(
        "search", this::search, "read", this::read, "send", this::send, "archive", this::archive);
  }

  private void search(Round round) {
    deliver(round);

    assertThat(round.run("query=" + round.word()).path("messages").asText())
        .contains(round.subject())
        .doesNotContain("Invoice");
  }

  private void read(Round round) {
    Mail mail = deliver(round);

    assertThat(round.run("subject=" + round.subject()).path("body").asText())
        .isEqualTo(mail.body());
    assertThat(app.mailbox().find(mail.id()).orElseThrow().unread()).isFalse();
  }

  private void send(Round round) {
    round.run("to=team@example.com", "subject=" + round.subject(), "body=" + round.body());

    assertThat(app.mailbox().search("sent", round.word()))
        .extracting(Mail::to, Mail::subject, Mail::body)
        .containsExactly(tuple("team@example.com", round.subject(), round.body()));
  }

  private void archive(Round round) {
    Mail mail = deliver(round);

    round.run("subject=" + round.subject());

    assertThat(app.mailbox().search("archive", round.word()))
        .extracting(Mail::id)
        .containsExactly(mail.id());
  }

  @CanIgnoreReturnValue
  private Mail deliver(Round round) {
    return app.mailbox().deliver("Sender <sender@example.com>", round.subject(), round.body());
  }
}
