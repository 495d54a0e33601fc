package opencli.host.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.json.Fields;
import opencli.host.lease.Sessions;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;

/** An owned session's tabs. {@code tab new} is with the other commands that load a page. */
public final class TabCommands implements Feature {
  private static final Param<String> ID =
      Param.positional("id", "A tab id from `tab list`.").unless(List.of(Command.TAB));

  private final Sessions sessions;
  private final ChromeTabs chrome;

  public TabCommands(Services services) {
    sessions = services.sessions();
    chrome = services.chromeTabs();
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("tab list", Scope.SESSION, Access.MANAGE)
            .summary("List the session's tabs, with those that its pages opened.")
            .runs(this::list),
        Command.named("tab select", Scope.SESSION, Access.MANAGE)
            .summary("Choose the tab that an owned session's commands go to.")
            .example("tab select 6F1C0A52B3D94E7788A1C2D3E4F50617")
            .params(ID)
            .runs(this::select),
        Command.named("tab close", Scope.SESSION, Access.MANAGE)
            .summary("Close one of an owned session's tabs.")
            .example("tab close 6F1C0A52B3D94E7788A1C2D3E4F50617")
            .params(ID)
            .runs(this::close));
  }

  public static Fields identify(TabInfo tab) {
    return Fields.of("page", tab.targetId()).and("url", tab.url()).and("title", tab.title());
  }

  /** The only way, besides a hand-over, that a tab comes to the front. */
  public static void raiseIfAsked(Call call, ChromeTabs chrome, Tab tab) {
    if (call.find(Command.WINDOW).filter("foreground"::equals).isPresent()) {
      chrome.bringForward(call.progress(), tab.id());
    }
  }

  private Reply list(Call call) {
    Integer current = sessions.live(call.sessionName()).current();
    List<Fields> rows = new ArrayList<>();
    for (TabInfo tab : sessions.describe(call.progress(), call.sessionName())) {
      rows.add(
          Fields.of("index", rows.size())
              .andAll(identify(tab))
              .and("active", Objects.equals(current, tab.id())));
    }
    return Reply.json(rows);
  }

  private Reply select(Call call) {
    Tab tab = named(call);
    sessions.select(call.progress(), tab);
    raiseIfAsked(call, chrome, tab);
    return Reply.json(Fields.of("selected", id(call)));
  }

  private Reply close(Call call) {
    sessions.closeTab(call.progress(), named(call));
    return Reply.json(Fields.of("closed", id(call)));
  }

  private Tab named(Call call) {
    sessions.checkMayOwn(call.sessionName());
    return sessions.tab(call.progress(), call.sessionName(), id(call));
  }

  private static String id(Call call) {
    return call.find(ID).orElseGet(() -> call.get(Command.TAB));
  }
}
