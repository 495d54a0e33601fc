package opencli.host.handover;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import opencli.host.command.Services;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.lease.Lease;
import opencli.host.lease.Sessions;
import opencli.host.policy.Permits;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionEvent;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;

/**
 * Each session's latest hand-over. Only the owner, its conditions or the lease's end can end one.
 */
final class Handovers {
  private static final ExtensionCall<Handover[]> LOAD =
      new ExtensionCall<>("handover.load", Handover[].class);
  private static final ExtensionCall<Nothing> BEGIN = ExtensionCall.of("handover.begin");
  private static final ExtensionCall<Nothing> END = ExtensionCall.of("handover.end");
  private static final ExtensionCall<Nothing> FORGET = ExtensionCall.of("handover.forget");
  private static final ExtensionEvent<Handover> ENDED =
      new ExtensionEvent<>("handover.ended", Handover.class);

  private record Entry(Handover request, CompletableFuture<Outcome> outcome) {}

  private final ExtensionPort port;
  private final Sessions sessions;
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();

  Handovers(Services services) {
    port = services.port();
    sessions = services.sessions();
    port.on(ENDED, this::ended);
  }

  /** Takes over what the extension kept. A pick has lost the command that was waiting for it. */
  void restore(Progress progress) {
    for (Handover stored : port.call(progress, LOAD, Map.of())) {
      Entry entry = track(stored);
      if (!isLive(stored.session()) || stored.task() == Task.PICK) {
        forget(stored.session());
      } else if (stored.outcome() == null) {
        watch(entry);
      }
    }
    // Again, in case the owner answered between the first reply and the tracking.
    Stream.of(port.call(progress, LOAD, Map.of())).forEach(this::ended);
  }

  /** Also one that has ended. */
  Optional<Handover> latest(String session) {
    return Optional.ofNullable(entries.get(session)).map(Entry::request);
  }

  Optional<Handover> inProgress(String session) {
    return Optional.ofNullable(entries.get(session))
        .filter(entry -> !entry.outcome().isDone())
        .map(Entry::request);
  }

  Optional<Failure> refusal(String session) {
    return inProgress(session)
        .map(
            request ->
                new Failure(
                        HandoverError.HANDOVER_IN_PROGRESS,
                        "The browser's owner has this tab. Until they give it back it can be neither read nor used.")
                    .hint(Hint.browser(session, "handover", "wait")));
  }

  /** Nothing is awaited between the steps, so a caller who leaves cannot split them. */
  void begin(Progress progress, Tab tab, Task task, String message, Until until) {
    String session = tab.holder();
    List<Integer> tabs = sessions.live(session).tabs();
    Handover request =
        new Handover(
            UUID.randomUUID().toString(), session, tab.id(), tabs, task, message, until, null);
    Entry entry = track(request);
    if (task == Task.HANDOVER) {
      tabs.forEach(id -> sessions.held(id).ifPresent(Tab::letGo));
    }
    progress.await(
        port.send(BEGIN, request)
            .whenComplete(
                (shown, error) -> {
                  if (error == null && isLive(session)) {
                    watch(entry);
                  } else {
                    forget(session);
                  }
                }));
  }

  /**
   * Waits for the end of the session's latest hand-over. Empty at the deadline, which ends nothing.
   */
  Optional<Outcome> await(Progress progress, String session) {
    sessions.live(session);
    Entry entry = entries.get(session);
    if (entry == null) {
      throw new Failure(HandoverError.NO_HANDOVER, "This session has not handed its tab over.");
    }
    if (!progress.happens(entry.outcome())) {
      return Optional.empty();
    }
    sessions.live(session);
    Outcome outcome = entry.outcome().join();
    if (outcome == Outcome.CANCELLED) {
      throw new Failure(
          HandoverError.HANDOVER_CANCELLED, "The owner cancelled. Ask them before you try again.");
    }
    return Optional.of(outcome);
  }

  /** The tab that was handed over or, if that was a pop-up which has closed, the session's own. */
  int tabOf(Handover request) {
    Lease lease = sessions.live(request.session());
    return lease.tabs().contains(request.tabId())
        ? request.tabId()
        : Objects.requireNonNullElse(lease.current(), lease.tabs().get(0));
  }

  void tabReleased(String session, int tabId) {
    boolean pointedAt =
        inProgress(session)
            .filter(request -> request.task() != Task.HANDOVER && request.tabId() == tabId)
            .isPresent();
    if (pointedAt || !isLive(session)) {
      forget(session);
    }
  }

  /** Withdraws the request, if it is still open, and keeps no record of it. */
  void forget(String session) {
    Entry entry = entries.remove(session);
    if (entry != null) {
      port.send(FORGET, entry.request());
      entry.outcome().complete(Outcome.CANCELLED);
    }
  }

  private Entry track(Handover request) {
    Entry entry = new Entry(request, new CompletableFuture<>());
    entries.put(request.session(), entry);
    ended(request);
    return entry;
  }

  private void watch(Entry entry) {
    Handover request = entry.request();
    // An owned session must not expire, and close its tab, while the owner is typing in it.
    Subscription busy = sessions.use(request.session(), Sessions.OWNED_IDLE);
    tellPolicy(request.session());
    var unused =
        entry.outcome().thenRun(() -> tellPolicy(request.session())).thenRunAsync(busy::close);
    if (request.until().hasConditions()) {
      new Lookout(port, sessions, this, request)
          .watch(
              () ->
                  port.send(END, Fields.of("id", request.id()).and("outcome", Outcome.CONDITION)));
    }
  }

  /** Site rules hold the agent, not the owner, whose provider may be on any site. */
  private void tellPolicy(String session) {
    sessions.find(session).stream()
        .flatMap(lease -> lease.tabs().stream())
        .flatMap(id -> sessions.held(id).stream())
        .forEach(tab -> Permits.of(tab).ownersTurnChanged());
  }

  private void ended(Handover stored) {
    Entry entry = entries.get(stored.session());
    if (entry != null && entry.request().id().equals(stored.id()) && stored.outcome() != null) {
      entry.outcome().complete(stored.outcome());
    }
  }

  private boolean isLive(String session) {
    return sessions.find(session).filter(lease -> lease.ended() == null).isPresent();
  }
}
