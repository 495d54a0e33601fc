package opencli.host.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import opencli.host.cdp.CdpMethod;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;

/**
 * Input events that are sent together, as those of a click or a key are. Chrome can take the
 * debugger away between any two, so each one's reply is kept.
 */
public final class Stroke {
  /** {@code acts}: a press, as opposed to what leads up to it or lets go. */
  private record Event(
      CdpMethod<Nothing> method, Fields params, boolean acts, CompletableFuture<?> reply) {
    boolean isAcknowledged() {
      return reply.isDone() && !reply.isCompletedExceptionally();
    }

    boolean isUnsent() {
      return reply
          .handle((result, error) -> error != null && ChromeError.isUnsent(Failure.from(error)))
          .getNow(false);
    }
  }

  private final Tab tab;
  private final boolean ofKeys;
  private final int discards;
  private final List<Event> events = new ArrayList<>();

  private Stroke(Tab tab, boolean ofKeys) {
    this.tab = tab;
    this.ofKeys = ofKeys;
    discards = tab.discards();
  }

  static Stroke ofKeys(Tab tab) {
    return new Stroke(tab, true);
  }

  static Stroke ofMouse(Tab tab) {
    return new Stroke(tab, false);
  }

  /** Text that goes in at the caret with no key. */
  public static Stroke inserting(Tab tab, String text) {
    return ofKeys(tab).send(CdpMethod.of("Input.insertText"), Fields.of("text", text), true);
  }

  @CanIgnoreReturnValue
  Stroke send(CdpMethod<Nothing> method, Fields params, boolean acts) {
    events.add(new Event(method, params, acts, tab.root().send(method, params)));
    return this;
  }

  public CompletableFuture<?> acknowledged() {
    return events.get(events.size() - 1).reply();
  }

  public Attempt<Boolean> await(Progress progress) {
    return await(progress, new CompletableFuture<>());
  }

  /**
   * Waits until the page has had the input, or until {@code enough}. After a detach it attaches
   * again and lets go of what is held. It never repeats a press.
   *
   * @return "not yet" if nothing was pressed; else whether all of the input is known to have
   *     arrived
   */
  public Attempt<Boolean> await(Progress progress, CompletableFuture<?> enough) {
    try {
      tab.await(progress, CompletableFuture.anyOf(enough, acknowledged()));
      return Attempt.done(true);
    } catch (Failure failure) {
      if (!ChromeError.isDetach(failure)) {
        throw failure;
      }
      tab.learnFrom(failure);
      awaitReplies(progress);
      List<Event> presses = events.stream().filter(Event::acts).toList();
      if (!presses.isEmpty() && presses.get(0).isUnsent()) {
        return Attempt.notYet(failure);
      }
      tab.despiteDetach(progress, () -> resume(progress));
      return Attempt.done(hasArrived());
    }
  }

  /** Sends what Chrome turned down, as far as the next press. */
  private Nothing resume(Progress progress) {
    awaitReplies(progress);
    for (int i = 0; i < events.size() && !(events.get(i).acts() && events.get(i).isUnsent()); i++) {
      Event event = events.get(i);
      if (event.isUnsent()) {
        CompletableFuture<?> reply = tab.root().send(event.method(), event.params());
        events.set(i, new Event(event.method(), event.params(), false, reply));
        tab.await(progress, reply);
      }
    }
    return new Nothing();
  }

  /**
   * Chrome hands a key to the page at once, but a mouse event only after a hit test that a detach
   * drops.
   */
  private boolean hasArrived() {
    return tab.discards() == discards
        && events.stream().allMatch(event -> ofKeys ? !event.isUnsent() : event.isAcknowledged());
  }

  /** A detach is announced before the calls that it cut off have failed. */
  private void awaitReplies(Progress progress) {
    var unused =
        progress.isAnswered(
            CompletableFuture.allOf(
                events.stream().map(Event::reply).toArray(CompletableFuture<?>[]::new)));
  }
}
