package opencli.installer.e2e.soak;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import opencli.cli.hosts.Hosts;
import opencli.host.home.Home;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Programs;
import opencli.installer.e2e.stage.Terminal;
import org.openqa.selenium.WebDriverException;

/** Breaks things, one at a time. */
final class Faults {
  /** The faults. The last two replace the host. */
  enum Kind {
    TAB_CLOSED,
    TAB_DISCARDED,
    TAB_CRASHED,
    PAGE_NAVIGATED,
    DIALOG_RAISED,
    CLIENT_INTERRUPTED,
    FOLDER_UNWRITABLE,
    HOST_KILLED,
    WORKER_STOPPED;

    boolean replacesHost() {
      return this == HOST_KILLED || this == WORKER_STOPPED;
    }
  }

  private final Soak soak;
  private final Owner owner;
  private final Hosts hosts;
  private final Random random;
  private final Map<Kind, List<Duration>> recoveries = new EnumMap<>(Kind.class);
  private final List<ProcessHandle> formerHosts = new ArrayList<>();

  Faults(Soak soak, long seed) {
    this.soak = soak;
    owner = soak.owner;
    hosts = new Hosts(Home.of(owner.terminal().variables()));
    random = new Random(seed);
  }

  void inject(Kind kind, Clerk victim) {
    try {
      switch (kind) {
        case HOST_KILLED -> replaceHost(kind, ProcessHandle::destroyForcibly);
        case WORKER_STOPPED ->
            replaceHost(
                kind,
                host -> owner.cdp("Target.closeTarget", Map.of("targetId", worker().targetId())));
        case FOLDER_UNWRITABLE -> lockStateFolder();
        case CLIENT_INTERRUPTED -> victim.interruptNextCommand();
        default ->
            breakTab(kind, victim.tab().orElseThrow(() -> new AssertionError("between tabs")));
      }
      soak.ledger.count("faults " + kind.name().toLowerCase(Locale.ROOT));
    } catch (AssertionError | WebDriverException missed) {
      if (kind.replacesHost()) {
        soak.ledger.violation("no recovery from " + kind + ": " + missed);
      } else {
        soak.ledger.count("faults that missed");
      }
    }
  }

  List<Duration> recoveries(Kind kind) {
    return recoveries.getOrDefault(kind, List.of()).stream().sorted().toList();
  }

  List<ProcessHandle> formerHosts() {
    return formerHosts;
  }

  /** The host that this run's own browser started. */
  ProcessHandle host() {
    Eventually.holds("a host answers", () -> !hosts.live().isEmpty());
    return ProcessHandle.of(hosts.live().get(0).pid()).orElseThrow();
  }

  OwnerTab worker() {
    return owner
        .cdp("Target.getTargets", Map.of())
        .path("targetInfos")
        .valueStream()
        .filter(target -> target.path("url").asText().equals(Owner.EXTENSION + "worker.js"))
        .map(target -> new OwnerTab(owner, target.path("targetId").asText()))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The service worker is not running"));
  }

  private void breakTab(Kind kind, OwnerTab tab) {
    switch (kind) {
      case TAB_CLOSED -> tab.close();
      case TAB_DISCARDED ->
          owner.inExtension("chrome.tabs.discard(" + tab.id() + ").then(() => true)");
      case TAB_CRASHED -> tab.navigate("chrome://kill");
      case PAGE_NAVIGATED ->
          tab.navigate(
              tab.url()
                  .replaceFirst(
                      "b?\\.localhost", random.nextBoolean() ? ".localhost" : "b.localhost"));
      default -> raiseDialog(tab);
    }
  }

  /** Through the extension and not awaited, as a page that has crashed would never answer. */
  private void raiseDialog(OwnerTab tab) {
    owner.inExtension(
        "void chrome.scripting.executeScript({target: {tabId: %d}, func: () => void setTimeout(() => %s('Sure?'))})"
            .formatted(tab.id(), random.nextBoolean() ? "alert" : "confirm"));
  }

  private void replaceHost(Kind kind, Consumer<ProcessHandle> fault) {
    ProcessHandle old = host();
    formerHosts.add(old);
    fault.accept(old);
    Instant began = Instant.now();
    Eventually.holds(
        "a new host answers",
        () -> hosts.live().stream().anyMatch(host -> host.pid() != old.pid()));
    recoveries
        .computeIfAbsent(kind, key -> new ArrayList<>())
        .add(Duration.between(began, Instant.now()));
  }

  /** Permissions do not bind root, for whom the files are made immutable instead. */
  private void lockStateFolder() {
    Terminal shell = owner.terminal().program(Programs.isRoot() ? "chattr" : "chmod", "-R");
    String folder = owner.terminal().stateFolder().toString();
    try {
      shell.ok(Programs.isRoot() ? "+i" : "u-w", folder);
      soak.awaitCommands(30);
    } finally {
      shell.run(Programs.isRoot() ? "-i" : "u+w", folder);
    }
  }
}
