package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.installer.demo.Mailbox;
import opencli.installer.demo.Webmail;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

/** The README's first example, on a tab that its owner signed in to by hand. */
class WebmailIT extends EndToEnd {
  @Test
  void bindSearchReadAndUnbind() {
    Webmail webmail = closeAfterTest(new Webmail());
    OwnerTab tab = webmail.openSignedIn(owner);

    agent.ok("bind");
    owner.lookAway();
    String state = agent.ok("state");
    agent.ok("fill", Agent.refIn(state, "Search mail"), "quarterly report");
    agent.ok("keys", "Enter");
    agent.ok("click", Agent.refIn(state, "Quarterly report"));
    agent.ok("unbind");

    Eventually.holds(
        "the message is shown",
        () -> tab.eval("reader.innerText").asText().contains("4.2 million"));
    assertThat(tab.eval("messages.children.length").asInt()).isOne();
    assertThat(webmail.mailbox().in("inbox"))
        .filteredOn(Mailbox.Mail::unread)
        .extracting(Mailbox.Mail::subject)
        .containsExactly("This week's menu", "New icons for the settings page");
    assertThat(tab.isInFront()).isFalse();
  }
}
