package opencli.host.policy;

import java.nio.file.Path;
import java.util.Optional;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpSession;
import opencli.host.command.Call;
import opencli.host.command.CallerFiles;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.policy.Denial.Rule;
import opencli.host.progress.Subscription;
import opencli.host.tab.PageEvents;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;
import opencli.host.tab.TabPart;

/**
 * The policy as it bears on one tab, for the checks that a command's declaration cannot express.
 */
public final class Permits implements TabPart {
  private static final CdpEvent<Address> WINDOW_OPEN =
      new CdpEvent<>("Page.windowOpen", Address.class);

  private record Address(String url) {}

  private final Tab tab;
  private final Authority authority;
  private final TabFence fence;
  private final BarredFrames frames;
  private final Subscription following;
  private volatile boolean showsErrorPage;

  Permits(Tab tab, Authority authority) {
    this.tab = tab;
    this.authority = authority;
    fence = new TabFence(tab, this::rules);
    frames = new BarredFrames(tab, this::rules);
    following = authority.control().onChange(this::rulesChanged);
    tab.on(
        PageEvents.NAVIGATED,
        (session, event) -> {
          if (event.frame().parentId() == null && session.isRoot()) {
            showsErrorPage = event.frame().unreachableUrl() != null;
          }
        });
    tab.on(
        WINDOW_OPEN,
        (session, event) ->
            rules()
                .againstVisiting(event.url())
                .ifPresent(
                    denial -> tab.notice("A pop-up was kept from loading. " + denial.message())));
    // A host that is starting counts as paused, and must leave the last one's fence up.
    if (!rules().paused()) {
      fence.update();
    }
  }

  public static Permits of(Tab tab) {
    return tab.part(Permits.class);
  }

  /** Whether what a document at this address holds or logs may be shown. Never waits. */
  public boolean mayRead(String url) {
    Rules rules = rules();
    return !rules.limitsSites() || rules.againstVisiting(url).isEmpty();
  }

  /** Whether the owner has paused the session. Never waits. */
  public boolean isPaused() {
    return rules().paused();
  }

  @Override
  public boolean mayShow(TabInfo listed) {
    return mayRead(listed.url());
  }

  /**
   * Checks a request that the command makes with the tab's login, and until this is closed keeps it
   * from being redirected to where it could not have been sent.
   */
  public Subscription request(Call call, String url, boolean writes) {
    Site site = Site.ofUrl(url).orElse(Rules.ANY_OTHER);
    authority.approvals().visit(call, url);
    if (writes) {
      authority.approvals().write(call, site, Optional::empty);
    }
    if (!rules().limitsSites()) {
      return () -> {};
    }
    authority.watches().begin(call, tab).followRequests(writes);
    Subscription covering = fence.coverRequests(writes);
    try {
      call.progress().await(fence.inForce());
    } catch (Failure failure) {
      covering.close();
      throw failure;
    }
    return covering;
  }

  /** Throws unless the owner lets credentials be written or read outside the state folder. */
  public void checkExportAnywhere() {
    if (!rules().policy().exportAnywhere()) {
      throw new Denial(
              Rule.EXPORT_ANYWHERE,
              "Credentials stay inside the state folder unless the owner allows other folders, in the extension's options.")
          .failure();
    }
  }

  /** Throws unless this file of the caller's may be given to a site. */
  public void checkUpload(Call call, String path) {
    CallerFiles files = call.caller().files();
    UploadRule.of(
            rules().policy().uploadFolders(),
            Home.userFolder(System.getenv()),
            authority.home().root())
        .against(files.local(path).orElseGet(() -> Path.of(files.absolute(path))))
        .ifPresent(Denial::raise);
  }

  /** To be called when {@link Tab#withheld} changes: the owner may load any site in their turn. */
  public void ownersTurnChanged() {
    fence.update();
  }

  @Override
  public void detached() {
    fence.update();
  }

  @Override
  public void attached(CdpSession session) {
    if (session.isRoot()) {
      // A discarded tab comes back under a new id.
      fence.update();
    }
  }

  @Override
  public void released() {
    following.close();
    authority.tabReleased(tab.holder());
  }

  TabFence fence() {
    return fence;
  }

  BarredFrames frames() {
    return frames;
  }

  boolean showsErrorPage() {
    return showsErrorPage;
  }

  Rules rules() {
    return authority.control().rules(tab.holder());
  }

  private void rulesChanged() {
    fence.update();
    rules().againstAnything().ifPresent(paused -> tab.interrupt(paused.failure()));
  }
}
