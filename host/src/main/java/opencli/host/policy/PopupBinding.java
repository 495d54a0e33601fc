package opencli.host.policy;

import java.util.Optional;
import opencli.host.command.Command;
import opencli.host.failure.Failure;
import opencli.host.lease.Sessions;
import opencli.host.policy.Denial.Rule;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;

/** "Bind this tab" in the popup. The owner's click also answers an ask-first rule. */
final class PopupBinding {
  private record Wanted(String session, int tabId) {}

  private final ExtensionPort port;
  private final Authority authority;

  PopupBinding(ExtensionPort port, Authority authority) {
    this.port = port;
    this.authority = authority;
  }

  void listen() {
    PopupRequests.serve(port, "owner.bind", Wanted.class, this::bind);
  }

  private Nothing bind(Wanted wanted) {
    Progress progress = Progress.unattended(Command.DEFAULT_TIMEOUT);
    TabInfo info = authority.chrome().get(progress, wanted.tabId());
    if (!info.isDrivable()) {
      throw ChromeError.BOUND_TAB_NOT_DEBUGGABLE.failure();
    }
    Rules rules = authority.control().rules(wanted.session());
    Optional<Denial> denial = rules.againstBinding(info.url());
    denial.filter(found -> found.rule() != Rule.SITE_ASK_FIRST).ifPresent(Denial::raise);
    try (Subscription busy = authority.sessions().use(wanted.session(), Sessions.OWNED_IDLE)) {
      Tab tab = authority.sessions().bind(progress, wanted.session(), info.id(), false);
      denial
          .map(Denial::site)
          .ifPresent(site -> authority.control().approve(wanted.session(), rules.toApprove(site)));
      attach(progress, tab);
    }
    return new Nothing();
  }

  /** Starts the network and console logs, as {@code bind} does. */
  private static void attach(Progress progress, Tab tab) {
    try {
      tab.ready(progress);
    } catch (Failure notReady) {
      // The lease stands, and the session's first command reports what is wrong with the page.
    }
  }
}
