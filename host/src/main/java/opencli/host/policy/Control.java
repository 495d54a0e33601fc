package opencli.host.policy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import opencli.host.command.Args;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionEvent;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Listeners;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import org.jspecify.annotations.Nullable;

/** The host's copy of what the extension keeps, so that a check costs no round trip. */
final class Control {
  private static final ExtensionCall<Stored> LOAD = new ExtensionCall<>("owner.load", Stored.class);
  private static final ExtensionCall<Nothing> SAVE_TERMS = ExtensionCall.of("owner.saveTerms");
  private static final ExtensionEvent<Settings> CHANGED =
      new ExtensionEvent<>("owner.changed", Settings.class);

  /** It names the tabs too, so that taking another name does not get round it. */
  private record Pause(String session, List<Integer> tabs) {}

  private record Settings(Policy policy, List<Pause> pauses) {}

  private record SessionTerms(String session, Terms terms) {}

  private record Stored(Settings settings, List<SessionTerms> terms) {}

  private final ExtensionPort port;
  private final Map<String, Terms> terms = new ConcurrentHashMap<>();
  private final Map<String, Set<Site>> approvedSites = new ConcurrentHashMap<>();
  private final Map<String, Set<Site>> approvedWrites = new ConcurrentHashMap<>();
  private final Listeners<Nothing> changes = new Listeners<>();
  private volatile Settings settings = new Settings(Policy.CLOSED, List.of());

  Control(ExtensionPort port) {
    this.port = port;
    port.on(CHANGED, this::adopt);
  }

  /** Adopted on the port's thread, so that a change which follows the reply is not overwritten. */
  void load(Progress progress, Predicate<String> stillExists) {
    progress.await(
        port.send(LOAD, Map.of())
            .thenAccept(
                stored -> {
                  stored.terms().stream()
                      .filter(each -> stillExists.test(each.session()))
                      .forEach(each -> terms.put(each.session(), each.terms()));
                  adopt(stored.settings());
                }));
  }

  /** The rules of a session, or with null those of a command that has none. */
  Rules rules(@Nullable String session) {
    Settings now = settings;
    if (session == null) {
      return new Rules(now.policy(), Terms.NONE, Set.of(), false);
    }
    return new Rules(
        now.policy(),
        terms.getOrDefault(session, Terms.NONE),
        approvedSites.getOrDefault(session, Set.of()),
        now.policy().paused()
            || now.pauses().stream().anyMatch(pause -> pause.session().equals(session)));
  }

  boolean isPaused(int tabId) {
    return settings.pauses().stream().anyMatch(pause -> pause.tabs().contains(tabId));
  }

  /** The listener must not wait. */
  Subscription onChange(Runnable listener) {
    return changes.add("", unused -> listener.run());
  }

  /** Returns once the extension has stored the terms, so that a crash cannot lose them. */
  void tighten(Progress progress, String session, Args args) {
    Terms before = terms.getOrDefault(session, Terms.NONE);
    if (!before.tightenedBy(args).equals(before)) {
      terms.compute(
          session, (name, now) -> Objects.requireNonNullElse(now, Terms.NONE).tightenedBy(args));
      changed();
      progress.await(saveTerms());
    }
  }

  void approve(String session, Site site) {
    add(approvedSites, session, site);
    changed();
  }

  void approveWrites(String session, Site site) {
    add(approvedWrites, session, site);
  }

  boolean areWritesApproved(String session, Site site) {
    return approvedWrites.getOrDefault(session, Set.of()).contains(site);
  }

  /** Approvals last as long as the lease. */
  void dropApprovals(String session) {
    approvedSites.remove(session);
    approvedWrites.remove(session);
  }

  /** The name is as new. */
  void forget(String session) {
    dropApprovals(session);
    if (terms.remove(session) != null) {
      var unused = saveTerms();
    }
  }

  private void adopt(Settings next) {
    settings = next;
    changed();
  }

  private void changed() {
    changes.deliver("", new Nothing());
  }

  private synchronized CompletableFuture<?> saveTerms() {
    return port.send(
        SAVE_TERMS,
        Map.of(
            "terms",
            terms.entrySet().stream()
                .map(each -> new SessionTerms(each.getKey(), each.getValue()))
                .toList()));
  }

  private static void add(Map<String, Set<Site>> bySession, String session, Site site) {
    bySession.computeIfAbsent(session, name -> ConcurrentHashMap.newKeySet()).add(site);
  }
}
