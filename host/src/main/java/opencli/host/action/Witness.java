package opencli.host.action;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import opencli.host.failure.Failure;
import opencli.host.input.Stroke;
import opencli.host.lease.Ending;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.page.PageSignal;
import opencli.host.port.ChromeError;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.tab.TabError;
import org.jspecify.annotations.Nullable;

/** Hears from a guard in the page what became of one gesture. */
final class Witness implements AutoCloseable {
  static final PageFunction<Verdict> REPORT = new PageFunction<>("guardReport", Verdict.class);
  private static final PageSignal<Verdict> GUARD = new PageSignal<>("guard", Verdict.class);

  /** Chrome announces a dialog or a closed tab by another road, which can overtake the signal. */
  private static final Duration SIGNAL_PATIENCE = Duration.ofMillis(500);

  record Guard(int id, int presses, boolean held) {}

  /** As {@code Verdict} in the bundle's guard.ts. */
  record Verdict(
      int id,
      String outcome,
      @JsonProperty("final") boolean last,
      boolean released,
      @Nullable String obstacle,
      @Nullable String checked) {
    boolean sawNothing() {
      return outcome.equals("none");
    }
  }

  private final Tab tab;
  private final Frame frame;
  private final Guard guard;
  private final int discards;
  private final Subscription listening;
  private final CompletableFuture<Verdict> released = new CompletableFuture<>();

  private final CompletableFuture<Verdict> last = new CompletableFuture<>();
  private volatile @Nullable Verdict latest;

  Witness(Tab tab, Frame frame, Guard guard) {
    this.tab = tab;
    this.frame = frame;
    this.guard = guard;
    discards = tab.discards();
    listening = Page.of(tab).on(GUARD, this::hear);
  }

  /** Sends the input and follows it. "Not yet" if Chrome turned it down. */
  Attempt<Verdict> follow(Progress progress, Supplier<Attempt<Stroke>> input) {
    try {
      return input
          .get()
          .then(stroke -> stroke.await(progress, released))
          .then(
              sent ->
                  Attempt.done(
                      last.isDone()
                          ? last.join()
                          : tab.despiteDetach(progress, () -> ask(progress))));
    } catch (Failure interruption) {
      return Attempt.done(despite(progress, interruption));
    }
  }

  @Override
  public void close() {
    listening.close();
  }

  private void hear(String frameId, Verdict verdict) {
    // A hover passes over the outer frames on its way in.
    if (verdict.id() != guard.id() || (!frameId.equals(frame.id()) && guard.presses() == 0)) {
      return;
    }
    latest = verdict;
    if (verdict.released()) {
      released.complete(verdict);
    }
    if (verdict.last()) {
      last.complete(verdict);
    }
  }

  /** The guard outlives a detach, and knows what arrived. */
  private Verdict ask(Progress progress) {
    var report = Page.of(tab).start(progress, frame, REPORT, Map.of("id", guard.id()));
    tab.await(progress, CompletableFuture.anyOf(last, report.answered()));
    Verdict reported = last.isDone() ? last.join() : report.finish(progress).orThrow();
    Verdict heard = latest;
    if (heard == null || !reported.sawNothing()) {
      return reported;
    }
    if (heard.outcome().equals("hit")) {
      // The guard has gone with its document.
      throw ChromeError.TARGET_NAVIGATED.failure();
    }
    return heard;
  }

  /** A click may open a dialog, leave the page or close the tab. No click causes a discard. */
  private Verdict despite(Progress progress, Failure interruption) {
    boolean mayFollowClick =
        ChromeError.isPassing(interruption)
            || interruption.is(TabError.JAVASCRIPT_DIALOG_OPEN)
            || interruption.is(ChromeError.BOUND_TAB_NOT_DEBUGGABLE)
            || interruption.is(ChromeError.TAB_GONE)
            || interruption.detail("reason").filter(Ending.TAB_CLOSED::equals).isPresent();
    if (mayFollowClick
        && tab.discards() == discards
        && progress.atMost(SIGNAL_PATIENCE).happens(released)) {
      return released.join();
    }
    throw interruption;
  }
}
