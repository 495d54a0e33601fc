package opencli.host.policy;

import opencli.host.command.Command;
import opencli.host.command.Services;
import opencli.host.home.Home;
import opencli.host.lease.Sessions;
import opencli.host.progress.Progress;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;

/** What the parts of the policy share. */
record Authority(
    Control control,
    Approvals approvals,
    Watches watches,
    Sessions sessions,
    ChromeTabs chrome,
    Home home) {
  static Authority of(Services services) {
    Control control = new Control(services.port());
    return new Authority(
        control,
        new Approvals(services.port(), control),
        new Watches(),
        services.sessions(),
        services.chromeTabs(),
        services.home());
  }

  boolean hasTab(String session) {
    return sessions.find(session).filter(lease -> !lease.tabs().isEmpty()).isPresent();
  }

  void tabReleased(String session) {
    if (!hasTab(session)) {
      control.dropApprovals(session);
      if (control.rules(session).limitsSites()
          || control.rules(session).policy().askBeforeWrites()) {
        approvals.withdraw(session);
      }
    }
  }

  /** The address that the tab shows. It costs a round trip only while the debugger is off. */
  String urlOf(Progress progress, Tab tab) {
    String known = tab.isAttached() ? tab.frames().main().url() : "";
    return known.isEmpty()
        ? chrome.get(progress.phase(Command.DEFAULT_TIMEOUT), tab.id()).url()
        : known;
  }
}
