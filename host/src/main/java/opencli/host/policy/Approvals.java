package opencli.host.policy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.policy.Denial.Rule;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;
import org.jspecify.annotations.Nullable;

/** Applies the rules that the owner may answer, by asking in the extension's own window. */
final class Approvals {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int MAX_SHOWN = 2000;
  private static final ExtensionCall<Answer> ASK = new ExtensionCall<>("owner.ask", Answer.class);
  private static final ExtensionCall<Nothing> WITHDRAW = ExtensionCall.of("owner.withdraw");

  private enum Answer {
    @JsonProperty("deny")
    DENY,
    @JsonProperty("once")
    ONCE,
    @JsonProperty("session")
    SESSION
  }

  /** An argument of the command. The window keeps a secret one folded away. */
  private record Detail(String label, String value, boolean secret) {}

  private record Question(
      String id,
      String kind,
      String session,
      @Nullable Site site,
      String command,
      @Nullable String element,
      List<Detail> details) {}

  private final ExtensionPort port;
  private final Control control;

  Approvals(ExtensionPort port, Control control) {
    this.port = port;
    this.control = control;
  }

  /**
   * Returns if the session may use the page at this address, if need be once the owner has said so.
   */
  void visit(Call call, String url) {
    Site.ofUrl(url).ifPresent(site -> visit(call, site));
  }

  void visit(Call call, Site site) {
    Rules rules = control.rules(call.sessionName());
    Denial denial = rules.againstVisiting(site).orElse(null);
    if (denial == null) {
      return;
    }
    if (denial.rule() != Rule.SITE_ASK_FIRST) {
      throw denial.failure();
    }
    Site asked = rules.toApprove(site);
    ask(call, question(call, "site", asked, null), denial);
    control.approve(call.sessionName(), asked);
    control.rules(call.sessionName()).againstVisiting(site).ifPresent(Denial::raise);
  }

  /**
   * Returns if the session may change something on this site. True if the owner had to be asked.
   *
   * @param element describes what would be acted on; called only then
   */
  @CanIgnoreReturnValue
  boolean write(Call call, Site site, Supplier<Optional<String>> element) {
    String session = call.sessionName();
    Rules rules = control.rules(session);
    rules.againstWriting(site).ifPresent(Denial::raise);
    if (!rules.policy().askBeforeWrites() || control.areWritesApproved(session, site)) {
      return false;
    }
    Site shown = site.equals(Rules.ANY_OTHER) ? null : site;
    Denial denial =
        new Denial(Rule.ASK_BEFORE_WRITES, "The owner approves each change first.", shown);
    if (ask(call, question(call, "write", shown, element.get().orElse(null)), denial)
        == Answer.SESSION) {
      control.approveWrites(session, site);
    }
    control.rules(session).againstWriting(site).ifPresent(Denial::raise);
    return true;
  }

  /** Closes the session's open questions, as if the owner had declined. */
  void withdraw(String session) {
    port.send(WITHDRAW, Map.of("session", session));
  }

  @CanIgnoreReturnValue
  private Answer ask(Call call, Question question, Denial denial) {
    call.caller().status("Waiting for the owner's approval in the browser.");
    CompletableFuture<Answer> reply = port.send(ASK, question);
    Instant asked = Instant.now();
    try {
      if (!call.progress().phase(PATIENCE).happens(reply)) {
        throw denial.adding("They did not answer in time.").failure().with("answer", "none");
      }
    } finally {
      if (!reply.isDone()) {
        port.send(WITHDRAW, Map.of("id", question.id()));
      }
    }
    call.progress().extend(Duration.between(asked, Instant.now()));
    Answer answer = call.progress().await(reply);
    control.rules(question.session()).againstAnything().ifPresent(Denial::raise);
    if (answer == Answer.DENY) {
      throw denial.adding("They declined.").failure().with("answer", "declined");
    }
    return answer;
  }

  private static Question question(
      Call call, String kind, @Nullable Site site, @Nullable String element) {
    Command command = call.invocation().command();
    List<Detail> details = new ArrayList<>();
    for (Param<?> param : command.params()) {
      if (call.has(param) && !param.equals(Command.TIMEOUT) && !param.equals(Command.JSON)) {
        String value =
            String.join(
                "\n", call.invocation().args().words().getOrDefault(param.name(), List.of()));
        String shown =
            value.length() <= MAX_SHOWN
                ? value
                : value.substring(0, MAX_SHOWN)
                    + "… and "
                    + (value.length() - MAX_SHOWN)
                    + " more characters";
        details.add(new Detail(param.name(), param.isFlag() ? "yes" : shown, param.secret()));
      }
    }
    return new Question(
        UUID.randomUUID().toString(),
        kind,
        call.sessionName(),
        site,
        command.name(),
        element,
        details);
  }
}
