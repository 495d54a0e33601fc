package opencli.host.handover;

import java.time.Duration;
import java.util.Optional;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/**
 * Keeps the session out of a tab while its owner has it, also a command that is already running.
 */
public final class OwnersTurn implements TabPart {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);
  public static final Param<Boolean> NO_WAIT =
      Param.flag("no-wait", "Return once the owner has been asked; `handover wait` waits later.");
  private static final int MAX_MESSAGE = 2000;

  /** Asking is not cut short by a small {@code --timeout}, which is meant for the owner. */
  private static final Duration ASKING = Duration.ofSeconds(10);

  private final Tab tab;
  private final Handovers handovers;
  private volatile Optional<Handover> wipedAfter = Optional.empty();
  private volatile boolean wiping;

  OwnersTurn(Tab tab, Handovers handovers) {
    this.tab = tab;
    this.handovers = handovers;
  }

  public static OwnersTurn of(Tab tab) {
    return tab.part(OwnersTurn.class);
  }

  /** Brings the tab forward, with a panel beside it. The caller must have the tab's turn. */
  public void begin(Task task, String message) {
    begin(task, message, Until.DONE);
  }

  void begin(Task task, String message, Until until) {
    if (message.length() > MAX_MESSAGE) {
      throw Failure.usage(
          "The message to the owner can have " + MAX_MESSAGE + " characters at most.");
    }
    handovers.begin(Progress.unattended(ASKING), tab, task, message, until);
  }

  /** Waits for the owner, and fails if they cancel. */
  public boolean endsInTime(Call call) {
    call.caller().status("Waiting for the browser's owner.");
    return handovers.await(call.progress(), tab.holder()).isPresent();
  }

  public static Failure stillWaiting(Call call) {
    return new Failure(
            HandoverError.HANDOVER_TIMEOUT,
            "The owner has not finished yet, and still has the tab.")
        .hint(call.hint("handover", "wait"));
  }

  /** Takes back a pick that the owner has not answered. */
  public void withdraw() {
    handovers
        .inProgress(tab.holder())
        .filter(request -> request.task() == Task.PICK)
        .ifPresent(request -> handovers.forget(request.session()));
  }

  /** The reply of {@code --no-wait}. */
  public static Reply waiting(Call call) {
    return Reply.json(Fields.of("waiting", true).and("hint", call.hint("handover", "wait")));
  }

  @Override
  public Optional<Failure> withheld() {
    return handovers.refusal(tab.holder());
  }

  /**
   * Chrome replays to a new debugger what the page logged without one, such as a typed password.
   */
  @Override
  public void attaching(CdpSession session) {
    if (session.isRoot()) {
      Optional<Handover> latest =
          handovers.latest(tab.holder()).filter(request -> request.task() == Task.HANDOVER);
      wiping = latest.isPresent() && !latest.equals(wipedAfter);
      wipedAfter = withheld().isPresent() ? wipedAfter : latest;
    }
    if (wiping) {
      session.send(CdpMethod.of("Runtime.discardConsoleEntries"));
      session.send(CdpMethod.of("Log.clear"));
    }
  }

  /** An attachment that was under way when the hand-over began. */
  @Override
  public void attached(CdpSession session) {
    if (handovers
        .inProgress(tab.holder())
        .filter(request -> request.task() == Task.HANDOVER)
        .isPresent()) {
      tab.letGo();
    }
  }

  @Override
  public void released() {
    handovers.tabReleased(tab.holder(), tab.id());
  }
}
