package opencli.host.handover;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.lease.Sessions;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.progress.Progress;

/** Checks a hand-over's conditions without the debugger, whether or not a command is waiting. */
final class Lookout {
  private static final ExtensionCall<Sight> LOOK =
      new ExtensionCall<>("handover.look", Sight.class);
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** A dialog or a stuck frame answers no look, and must not outlast the page that it was in. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** Between two steps of a sign-in, a page is briefly neither. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private final ExtensionPort port;
  private final Sessions sessions;
  private final Handovers handovers;
  private final Handover request;

  Lookout(ExtensionPort port, Sessions sessions, Handovers handovers, Handover request) {
    this.port = port;
    this.sessions = sessions;
    this.handovers = handovers;
    this.request = request;
  }

  /** Empty if the page does not answer. */
  static Optional<Sight> look(Progress progress, ExtensionPort port, int tabId, Until until) {
    CompletableFuture<Sight> sight = port.send(LOOK, Fields.of("tabId", tabId).and("until", until));
    return progress.atMost(PATIENCE).happens(sight) && !sight.isCompletedExceptionally()
        ? Optional.of(sight.join())
        : Optional.empty();
  }

  void watch(Runnable whenMet) {
    Thread thread =
        new Thread(
            () -> {
              if (awaitConditions()) {
                whenMet.run();
              }
            },
            "handover");
    thread.setDaemon(true);
    thread.start();
  }

  /** False if the hand-over ended in another way. */
  private boolean awaitConditions() {
    Duration mustLast = request.until().signedIn() ? SETTLING : Duration.ZERO;
    Instant lastMissed = Instant.now();
    while (handovers.inProgress(request.session()).filter(request::equals).isPresent()) {
      Instant began = Instant.now();
      if (!holds()) {
        lastMissed = Instant.now();
      } else if (!Instant.now().isBefore(lastMissed.plus(mustLast))) {
        return true;
      }
      // A page that is slow to search is searched less often, so that typing in it stays smooth.
      Progress.unattended(PATIENCE)
          .pause(PAUSE.plus(Duration.between(began, Instant.now()).multipliedBy(2)));
    }
    return false;
  }

  private boolean holds() {
    try {
      Until until = request.until();
      boolean popUpOpen =
          !request.tabsBefore().containsAll(sessions.live(request.session()).tabs());
      return !(until.signedIn() && popUpOpen)
          && look(Progress.unattended(PATIENCE), port, handovers.tabOf(request), until)
              .filter(until::holds)
              .isPresent();
    } catch (Failure leaseEnded) {
      // The hand-over ends with the lease.
      return false;
    }
  }
}
