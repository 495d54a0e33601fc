package opencli.host.policy;

import java.util.Set;
import java.util.function.Supplier;
import opencli.host.action.Upload;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.navigation.NavigationFeature;

/** The one check that every command passes, however it came in. It goes by the declaration. */
final class PolicyGate implements Gate {
  private static final Set<String> RELEASES = Set.of("unbind", "close");

  private final Authority authority;
  private final Control control;
  private final PageCheck page;

  PolicyGate(Authority authority) {
    this.authority = authority;
    control = authority.control();
    page = new PageCheck(authority);
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    String session = call.invocation().session();
    Command declared = call.invocation().command();
    try {
      // Before the queue too, so that a refusal does not wait for the tab.
      checkDeclaration(call);
      return session == null ? command.get() : page.after(call, command);
    } catch (Failure failure) {
      boolean acted = call.progress().mayHaveActed();
      throw failure.is(PolicyError.POLICY_DENIED) && (acted || declared.access().writes())
          ? failure.with("effect", acted ? "unknown" : "none")
          : failure;
    } finally {
      if (session != null
          && (setsTerms(declared) || releases(declared))
          && authority.sessions().find(session).isEmpty()) {
        control.forget(session);
      }
    }
  }

  @Override
  public void admit(Call call) {
    Command command = call.invocation().command();
    if (setsTerms(command)) {
      control.tighten(call.progress(), call.sessionName(), call.invocation().args());
    }
    checkDeclaration(call);
    if (!touchesPage(command)) {
      return;
    }
    if (command.params().stream()
        .anyMatch(param -> param.type().equals(NavigationFeature.URL.type()))) {
      call.find(NavigationFeature.URL).ifPresent(url -> authority.approvals().visit(call, url));
    }
    if (command.params().contains(Upload.FILES)) {
      call.all(Upload.FILES).forEach(path -> Permits.of(call.tab()).checkUpload(call, path));
    }
    if (authority.hasTab(call.sessionName())) {
      page.before(call);
    }
  }

  /** False for a command that only manages leases, or only runs others. */
  static boolean touchesPage(Command command) {
    return command.scope().hasSession()
        && !onlyManages(command)
        && command.access() != Access.COMPOSITE;
  }

  /** The rules that need no look at the page. */
  private void checkDeclaration(Call call) {
    Command command = call.invocation().command();
    if (releases(command)) {
      return;
    }
    Rules rules = control.rules(call.invocation().session());
    if (!onlyManages(command) || setsTerms(command)) {
      rules.againstAnything().ifPresent(Denial::raise);
    }
    rules.against(call.invocation()).ifPresent(Denial::raise);
    if (command.access().writes()) {
      rules.againstWriting(Rules.ANY_OTHER).ifPresent(Denial::raise);
    }
  }

  private static boolean onlyManages(Command command) {
    return command.access() == Access.MANAGE && command.scope() != Scope.PAGE;
  }

  private static boolean setsTerms(Command command) {
    return command.scope().hasSession() && command.params().contains(Terms.ALLOW);
  }

  private static boolean releases(Command command) {
    return RELEASES.contains(command.name());
  }
}
