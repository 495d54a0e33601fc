package opencli.installer.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import opencli.host.failure.Hint;
import opencli.installer.e2e.stage.Agent;
import opencli.installer.e2e.stage.AtExit;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.machine.Machine;

/** {@code ./dev demo}: an agent at work in a mail tab, with Selenium as the tab's owner. */
public final class Demo {
  private static final String SESSION = "mail";

  private final Webmail webmail = AtExit.close(new Webmail());
  private final boolean watched = Machine.current(System.getenv()).hasDisplay();
  private final Owner owner =
      AtExit.close(new Owner(watched ? new BrowserSetup().onScreen() : new BrowserSetup()));
  private final Agent agent = new Agent(owner.terminal(), SESSION);

  private Demo() {}

  public static void main(String[] args) {
    new Demo().run();
    System.exit(0);
  }

  private void run() {
    say("The owner opens Demo Mail at " + webmail.url("/") + " and signs in by hand.");
    OwnerTab tab = webmail.openSignedIn(owner);
    readAndReply();
    handOver(tab);
    runWorkflow();
    say("The tab goes back to its owner as it is.");
    show("unbind");
    say("The server's Sent folder, as proof:");
    List<Mailbox.Mail> sent = webmail.mailbox().in("sent");
    sent.forEach(mail -> System.out.println("  to " + mail.to() + ": " + mail.subject()));
    assertThat(sent)
        .extracting(Mailbox.Mail::to)
        .containsExactly("team@example.com", "finance@example.com");
  }

  private void readAndReply() {
    say("An agent borrows that tab, and looks at it.");
    show("bind");
    String state = show("state");
    say("It finds a message by the numbers above, and answers it.");
    show("fill", Agent.refIn(state, "Search mail"), "quarterly report");
    show("keys", "Enter");
    show("click", Agent.refIn(state, "Quarterly report"));
    show("wait", "text", "Revenue");
    show("click", "--role", "button", "--name", "Reply");
    show("fill", "--label", "Body", "The figures are confirmed.");
    show("click", "--role", "button", "--name", "Send");
    show("wait", "text", "Message sent");
  }

  private void handOver(OwnerTab tab) {
    say("The sign-in expires. The agent has no password, so it hands the tab over.");
    webmail.expireSignIns();
    show("open", webmail.url("/"));
    show("handover", "Please sign in again.", "--until-signed-in", "--no-wait");
    say("The owner signs in. Meanwhile the agent can neither read nor act.");
    print("state");
    System.out.println(agent.fails("handover_in_progress", "state").path("message").asText());
    Webmail.signIn(tab);
    show("handover", "wait");
  }

  private void runWorkflow() {
    say("The site has a sitemap, so a whole job is one command.");
    show(
        "workflow",
        "run",
        "send",
        "--param",
        "to=team@example.com",
        "--param",
        "subject=Figures confirmed",
        "--param",
        "body=Finance has our answer.");
  }

  @CanIgnoreReturnValue
  private String show(String... words) {
    print(words);
    String output = agent.ok(words);
    System.out.println(output);
    return output;
  }

  private void print(String... words) {
    if (watched) {
      // Slow enough for a person to follow in the window.
      Io.run(() -> Thread.sleep(900));
    }
    System.out.println("$ " + Hint.browser(SESSION, words));
  }

  private static void say(String sentence) {
    System.out.println("\n# " + sentence);
  }
}
