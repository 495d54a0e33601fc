package opencli.host.lease;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import opencli.host.cdp.CdpMessage;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionEvent;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Listeners;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabInfo;
import opencli.host.tab.TabPart;

/** Applies the lease rules to the browser: it keeps a {@link Tab} for each tab that is held. */
public final class Sessions implements AutoCloseable {
  public static final Duration OWNED_IDLE = Duration.ofMinutes(10);
  private static final Duration DEBUGGER_IDLE = Duration.ofMinutes(5);

  /** Numbers are reserved in blocks, so that a host which takes over after a crash repeats none. */
  private static final int REF_BLOCK = 500;

  private static final ExtensionCall<Stored> LOAD =
      new ExtensionCall<>("leases.load", Stored.class);
  private static final ExtensionCall<Nothing> SAVE = ExtensionCall.of("leases.save");
  private static final ExtensionCall<Nothing> CLOSE_ADRIFT = ExtensionCall.of("tabs.closeAdrift");
  private static final ExtensionEvent<OfTab> DETACHED =
      new ExtensionEvent<>("debugger.detached", OfTab.class);
  private static final ExtensionEvent<OfTab> CLOSED =
      new ExtensionEvent<>("tabs.closed", OfTab.class);
  private static final ExtensionEvent<FromTab> OPENED =
      new ExtensionEvent<>("tabs.opened", FromTab.class);
  private static final ExtensionEvent<FromTab> REPLACED =
      new ExtensionEvent<>("tabs.replaced", FromTab.class);
  private static final ExtensionEvent<Stopped> STOPPED =
      new ExtensionEvent<>("leases.stopped", Stopped.class);

  private record Stored(List<Lease> leases, boolean sameBrowserRun) {}

  private record OfTab(int tabId) {}

  private record FromTab(int tabId, int sourceTabId) {}

  private record Stopped(List<String> sessions) {}

  private final ExtensionPort port;
  private final ChromeTabs chrome;
  private final Supplier<List<Function<Tab, TabPart>>> tabParts;
  private final LeaseTable table = new LeaseTable();
  private final Map<Integer, Tab> tabs = new ConcurrentHashMap<>();
  private final Map<String, Integer> lastRef = new HashMap<>();
  private final Listeners<Integer> openings = new Listeners<>();
  private final IdleTimers idle = new IdleTimers();

  public Sessions(ExtensionPort port, Supplier<List<Function<Tab, TabPart>>> tabParts) {
    this.port = port;
    this.chrome = new ChromeTabs(port);
    this.tabParts = tabParts;
    port.on(
        CdpMessage.EVENT, message -> held(message.tabId()).ifPresent(tab -> tab.deliver(message)));
    port.on(DETACHED, event -> held(event.tabId()).ifPresent(Tab::lostDebugger));
    port.on(CLOSED, event -> tabClosed(event.tabId()));
    port.on(OPENED, this::tabOpened);
    port.on(REPLACED, this::tabReplaced);
    port.on(
        STOPPED, event -> event.sessions().forEach(session -> end(session, Ending.OWNER_STOPPED)));
  }

  /** Takes over the leases that the extension kept. */
  public void restore(Progress progress) {
    Stored stored = port.call(progress, LOAD, Map.of());
    Set<Integer> open = chrome.list(progress).stream().map(TabInfo::id).collect(Collectors.toSet());
    progress.await(change(() -> table.restore(stored.leases(), stored.sameBrowserRun(), open)));
    port.send(CLOSE_ADRIFT, Map.of());
    all().stream()
        .filter(lease -> lease.ended() == null)
        .forEach(lease -> use(lease.session(), OWNED_IDLE).close());
  }

  public synchronized List<Lease> all() {
    return table.all();
  }

  /** Also a lease that has ended and is not yet released. */
  public synchronized Optional<Lease> find(String session) {
    return table.find(session);
  }

  /** The session's lease, or the error that its commands get. */
  @CanIgnoreReturnValue
  public synchronized Lease live(String session) {
    return table.live(session);
  }

  public Optional<Tab> held(int tabId) {
    return Optional.ofNullable(tabs.get(tabId));
  }

  /** The tab that the session's commands go to. */
  public synchronized Tab current(String session) {
    Integer current = table.live(session).current();
    if (current == null) {
      throw new Failure(ChromeError.TAB_GONE, "The selected tab is gone. Select another.")
          .hint(Hint.browser(session, "tab", "list"));
    }
    return requireNonNull(tabs.get(current));
  }

  /** One of the session's tabs, by the id that users see. */
  public Tab tab(Progress progress, String session, String targetId) {
    return describe(progress, session).stream()
        .filter(info -> info.targetId().equalsIgnoreCase(targetId))
        .findFirst()
        .flatMap(info -> held(info.id()))
        .orElseThrow(() -> LeaseTable.notItsTab(session));
  }

  /** A tab as listings may show it. */
  public TabInfo asListed(TabInfo info) {
    return held(info.id()).map(tab -> tab.asListed(info)).orElse(info);
  }

  /** The session's tabs, oldest first. */
  public List<TabInfo> describe(Progress progress, String session) {
    List<Integer> own = live(session).tabs();
    return chrome.list(progress).stream()
        .filter(info -> own.contains(info.id()))
        .map(this::asListed)
        .sorted(Comparator.comparing(info -> own.indexOf(info.id())))
        .toList();
  }

  public Tab bind(Progress progress, String session, int tabId, boolean steal) {
    progress.await(change(() -> table.bind(session, tabId, steal)));
    return current(session);
  }

  /** Opens a blank tab that the session owns, and selects it. */
  public Tab openTab(Progress progress, String session) {
    checkMayOwn(session);
    // Chained, so that the tab gets a holder or is closed even if the caller stops waiting.
    progress.await(
        chrome
            .create()
            .thenCompose(
                tabId ->
                    change(
                        () -> {
                          try {
                            table.own(session, tabId);
                            return List.of();
                          } catch (Failure refused) {
                            chrome.close(tabId);
                            throw refused;
                          }
                        })));
    return current(session);
  }

  public synchronized void checkMayOwn(String session) {
    table.checkMayOwn(session);
  }

  public void select(Progress progress, Tab tab) {
    progress.await(update(() -> table.select(tab.holder(), tab.id())));
  }

  public void closeTab(Progress progress, Tab tab) {
    progress.await(change(() -> table.close(tab.holder(), tab.id())));
  }

  public void release(Progress progress, String session) {
    progress.await(change(() -> table.release(session)));
  }

  @CanIgnoreReturnValue
  public CompletableFuture<?> end(String session, Ending reason) {
    return change(() -> table.end(session, reason));
  }

  /** Tells of each tab that one of the session's pages opens. The listener must not wait. */
  public Subscription onTabOpened(String session, Consumer<Integer> listener) {
    return openings.add(
        "opened",
        tabId ->
            held(tabId)
                .filter(tab -> tab.holder().equals(session))
                .ifPresent(tab -> listener.accept(tabId)));
  }

  /** Marks the session as busy until this is closed, when its idle time starts. */
  public Subscription use(String session, Duration ownedIdle) {
    idle.commandStarted(session);
    return () -> {
      if (find(session).filter(Lease::bound).isPresent()) {
        idle.commandEnded(
            session,
            DEBUGGER_IDLE,
            () ->
                tabs.values().stream()
                    .filter(tab -> tab.holder().equals(session))
                    .forEach(Tab::letGo));
      } else {
        idle.commandEnded(session, ownedIdle, () -> end(session, Ending.EXPIRED));
      }
    };
  }

  public void tabClosed(int tabId) {
    if (tabs.containsKey(tabId)) {
      update(() -> table.lose(tabId, Ending.TAB_CLOSED));
    }
  }

  @Override
  public void close() {
    idle.close();
  }

  private void tabOpened(FromTab event) {
    if (tabs.containsKey(event.sourceTabId())) {
      update(() -> table.opened(event.sourceTabId(), event.tabId()));
      openings.deliver("opened", event.tabId());
    }
  }

  private synchronized void tabReplaced(FromTab event) {
    Tab tab = tabs.remove(event.sourceTabId());
    if (tab != null) {
      tabs.put(event.tabId(), tab);
      tab.replaced(event.tabId());
      update(() -> table.replaced(event.sourceTabId(), event.tabId()));
    }
  }

  private synchronized int nextRef(String session) {
    int reserved = table.find(session).map(Lease::refsReserved).orElse(0);
    int next = lastRef.getOrDefault(session, reserved) + 1;
    lastRef.put(session, next);
    if (next > reserved) {
      update(() -> table.reserveRefs(session, reserved + REF_BLOCK));
    }
    return next;
  }

  @CanIgnoreReturnValue
  private CompletableFuture<?> update(Runnable transition) {
    return change(
        () -> {
          transition.run();
          return List.of();
        });
  }

  /** Makes a transition, then brings the browser and the stored leases in line with the table. */
  private synchronized CompletableFuture<?> change(Supplier<List<Integer>> transition) {
    List<Integer> toClose = transition.get();
    Map<Integer, String> holders = new HashMap<>();
    table
        .all()
        .forEach(lease -> lease.tabs().forEach(tabId -> holders.put(tabId, lease.session())));
    List<CompletableFuture<?>> work = new ArrayList<>();
    for (Tab tab : List.copyOf(tabs.values())) {
      if (!tab.holder().equals(holders.get(tab.id()))) {
        tabs.remove(tab.id());
        work.add(tab.release(() -> whyReleased(tab.holder())));
      }
    }
    lastRef.keySet().removeIf(session -> table.find(session).isEmpty());
    toClose.forEach(tabId -> work.add(chrome.close(tabId)));
    work.add(port.send(SAVE, Map.of("leases", table.all())));
    holders.forEach(
        (tabId, session) ->
            tabs.computeIfAbsent(
                tabId, id -> new Tab(port, id, session, () -> nextRef(session), tabParts.get())));
    return CompletableFuture.allOf(work.toArray(CompletableFuture[]::new));
  }

  private synchronized Failure whyReleased(String session) {
    return table.find(session).filter(lease -> lease.ended() == null).isPresent()
        ? new Failure(ChromeError.TAB_GONE, "The session no longer holds this tab.")
            .hint(Hint.browser(session, "tab", "list"))
        : table.whyNotLive(session);
  }
}
