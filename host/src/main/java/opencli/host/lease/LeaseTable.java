package opencli.host.lease;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * The lease rules, as a state machine that does no I/O. A transition that gives up tabs which the
 * session itself opened returns them, to be closed. Not thread-safe.
 */
final class LeaseTable {
  /** Ended leases are remembered so that they fail closed; the oldest go beyond this many. */
  private static final int MAX_ENDED = 1000;

  private final Map<String, Lease> leases = new LinkedHashMap<>();

  List<Lease> all() {
    return List.copyOf(leases.values());
  }

  Optional<Lease> find(String session) {
    return Optional.ofNullable(leases.get(session));
  }

  Optional<Lease> holderOf(int tab) {
    return leases.values().stream().filter(lease -> lease.tabs().contains(tab)).findFirst();
  }

  /** The session's lease, or the error that its commands get. */
  Lease live(String session) {
    return find(session)
        .filter(lease -> lease.ended() == null)
        .orElseThrow(() -> whyNotLive(session));
  }

  Failure whyNotLive(String session) {
    Lease lease = leases.get(session);
    Ending ended = lease == null ? null : lease.ended();
    Failure failure =
        lease == null || ended == null
            ? new Failure(
                LeaseError.NO_SESSION,
                "Session " + Json.write(session) + " holds no tab. Bind one, or `open` a URL.")
            : new Failure(
                lease.failsClosed() ? LeaseError.BOUND_TAB_GONE : LeaseError.NO_SESSION,
                "Session " + Json.write(session) + " has ended: " + ended.explanation + ".");
    // Binding again would undo the owner's stop, so that is not suggested.
    return ended == Ending.OWNER_STOPPED
        ? failure.with("reason", ended)
        : failure.hint(Hint.opencli("tabs")).with("reason", ended);
  }

  /** Takes over what an earlier host stored, given the tabs that are still open in this run. */
  List<Integer> restore(List<Lease> stored, boolean sameBrowserRun, Set<Integer> openTabs) {
    List<Integer> toClose = new ArrayList<>();
    for (Lease lease : stored) {
      leases.put(lease.session(), lease);
      if (lease.tabs().isEmpty()) {
        continue;
      }
      if (!sameBrowserRun) {
        // Tab ids of another run name other tabs, which must not be closed.
        leases.put(
            lease.session(),
            lease.endedBy(Objects.requireNonNullElse(lease.ended(), Ending.BROWSER_EXITED)));
      } else if (lease.ended() != null) {
        toClose.addAll(end(lease.session(), lease.ended()));
      } else {
        lease.tabs().stream()
            .filter(tab -> !openTabs.contains(tab))
            .forEach(tab -> lose(tab, Ending.TAB_CLOSED));
      }
    }
    return toClose;
  }

  List<Integer> bind(String session, int tab, boolean steal) {
    Optional<Lease> other = holderOf(tab).filter(lease -> !lease.session().equals(session));
    if (other.isPresent() && !steal) {
      String holder = other.get().session();
      throw new Failure(
              LeaseError.TAB_LEASED,
              "Session " + Json.write(holder) + " holds this tab. `bind --steal` takes it away.")
          .with("holder", holder);
    }
    other.ifPresent(lease -> lose(tab, Ending.STOLEN));
    Lease before = leases.get(session);
    if (before != null && before.bound() && Objects.equals(before.current(), tab)) {
      return List.of();
    }
    leases.put(
        session,
        new Lease(
            session, true, List.of(tab), tab, null, before == null ? 0 : before.refsReserved()));
    return ownTabs(before).stream().filter(own -> own != tab).toList();
  }

  /** Fails unless the session may open a tab of its own. */
  void checkMayOwn(String session) {
    Lease lease = leases.get(session);
    if (lease != null && lease.failsClosed()) {
      throw whyNotLive(session);
    }
    if (lease != null && lease.bound()) {
      throw new Failure(
          LeaseError.BOUND_TAB_MUTATION_BLOCKED,
          "A bound session cannot open, select or close tabs. Use another session name for tabs of your own.");
    }
  }

  /** Adds a tab that was opened for the session, and selects it. */
  void own(String session, int tab) {
    checkMayOwn(session);
    Lease lease = leases.getOrDefault(session, new Lease(session, false, List.of(), null, null, 0));
    leases.put(session, lease.holding(plus(lease.tabs(), tab), tab));
  }

  void select(String session, int tab) {
    Lease lease = ownedWith(session, tab);
    leases.put(session, lease.holding(lease.tabs(), tab));
  }

  /** The session closes one of its tabs. If that was the selected one, the newest takes over. */
  List<Integer> close(String session, int tab) {
    Lease lease = ownedWith(session, tab);
    List<Integer> rest = minus(lease.tabs(), tab);
    if (rest.isEmpty()) {
      leases.put(session, lease.endedBy(Ending.TAB_CLOSED));
    } else {
      leases.put(
          session,
          lease.holding(
              rest,
              Objects.equals(lease.current(), tab) ? rest.get(rest.size() - 1) : lease.current()));
    }
    return List.of(tab);
  }

  /** A page opened a tab, which joins the session of the page, if it has one. */
  void opened(int source, int tab) {
    if (holderOf(tab).isEmpty()) {
      holderOf(source)
          .ifPresent(
              lease ->
                  leases.put(
                      lease.session(), lease.holding(plus(lease.tabs(), tab), lease.current())));
    }
  }

  /** A tab left its holder unasked. No other tab takes its place. */
  void lose(int tab, Ending reason) {
    holderOf(tab)
        .ifPresent(
            lease -> {
              List<Integer> rest = minus(lease.tabs(), tab);
              boolean wasCurrent = Objects.equals(lease.current(), tab);
              if (rest.isEmpty() || (wasCurrent && lease.bound())) {
                var unused = end(lease.session(), reason);
              } else {
                leases.put(
                    lease.session(), lease.holding(rest, wasCurrent ? null : lease.current()));
              }
            });
  }

  /** Chrome gave a tab a new id. */
  void replaced(int oldId, int newId) {
    holderOf(oldId)
        .ifPresent(
            lease ->
                leases.put(
                    lease.session(),
                    lease.holding(
                        lease.tabs().stream().map(tab -> tab == oldId ? newId : tab).toList(),
                        Objects.equals(lease.current(), oldId)
                            ? Integer.valueOf(newId)
                            : lease.current())));
  }

  List<Integer> end(String session, Ending reason) {
    Lease lease = leases.get(session);
    if (lease == null || lease.tabs().isEmpty()) {
      return List.of();
    }
    leases.remove(session);
    leases.put(session, lease.endedBy(reason));
    List<Lease> ended = leases.values().stream().filter(each -> each.ended() != null).toList();
    if (ended.size() > MAX_ENDED) {
      leases.remove(
          ended.stream()
              .filter(each -> !each.failsClosed())
              .findFirst()
              .orElse(ended.get(0))
              .session());
    }
    return ownTabs(lease);
  }

  /** {@code unbind} and {@code close}: the name is as new. */
  List<Integer> release(String session) {
    return ownTabs(leases.remove(session));
  }

  void reserveRefs(String session, int upTo) {
    leases.computeIfPresent(
        session,
        (name, lease) ->
            new Lease(name, lease.bound(), lease.tabs(), lease.current(), lease.ended(), upTo));
  }

  private Lease ownedWith(String session, int tab) {
    Lease lease = live(session);
    checkMayOwn(session);
    if (!lease.tabs().contains(tab)) {
      throw notItsTab(session);
    }
    return lease;
  }

  static Failure notItsTab(String session) {
    return new Failure(LeaseError.TAB_NOT_FOUND, "That is not one of this session's tabs.")
        .hint(Hint.browser(session, "tab", "list"));
  }

  private static List<Integer> ownTabs(@Nullable Lease lease) {
    return lease == null || lease.bound() ? List.of() : lease.tabs();
  }

  private static List<Integer> plus(List<Integer> tabs, int tab) {
    return Stream.concat(tabs.stream(), Stream.of(tab)).toList();
  }

  private static List<Integer> minus(List<Integer> tabs, int tab) {
    return tabs.stream().filter(each -> each != tab).toList();
  }
}
