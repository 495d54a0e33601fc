package opencli.host.session;

import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.tab.TabInfo;

/** The owner's say in which tabs are lent, and on what terms. */
public interface LeaseTerms {
  /** Options of {@code bind}, {@code open} and {@code tab new} that set a session's terms. */
  List<Param<?>> params();

  /** Whether the tab may appear in listings, and so be picked. */
  boolean mayList(TabInfo tab);

  /** Whether listings may show more of it than its origin. */
  boolean mayShow(TabInfo tab);

  /** Throws if the session may not bind this tab. */
  void checkBind(Call call, TabInfo tab);

  /** The session holds its tab, and nothing has been read or loaded in it yet. */
  void leased(Call call);
}
