package opencli.host.policy;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Frames;
import opencli.host.tab.Tab;

/**
 * Frames of sites that the session may not use. The fence keeps new ones from loading, so these are
 * the ones that were there before it. They are left out of the tab's frames; what is left to stop
 * is input and pictures, which go by position and not by frame.
 */
final class BarredFrames {
  private static final PageFunction<Boolean> SHIELD = new PageFunction<>("shield", Boolean.class);
  private static final PageFunction<Boolean> UNSHIELD =
      new PageFunction<>("unshield", Boolean.class);
  private static final PageFunction<Boolean> SHOWS_SITE =
      new PageFunction<>("showsSite", Boolean.class);

  /** Outlasts any action, and ends a shield that a crash of the host left up. */
  private static final Duration SHIELD_LIMIT = Duration.ofSeconds(60);

  private final Tab tab;
  private final Supplier<Rules> rules;
  private final Map<Frame, Denial> shielded = new ConcurrentHashMap<>();
  private final AtomicReference<Denial> leftOut = new AtomicReference<>();
  private volatile boolean writing;

  BarredFrames(Tab tab, Supplier<Rules> rules) {
    this.tab = tab;
    this.rules = rules;
    tab.frames()
        .restrict(
            frame -> {
              Optional<Denial> denial = against(frame);
              denial.ifPresent(leftOut::set);
              return denial.map(Denial::failure);
            });
  }

  /** Until {@link #afterWrite}, read-only frames are barred too, and no barred one takes input. */
  void beforeWrite(Progress progress) {
    writing = true;
    Map<Frame, Denial> barred = list(progress);
    shielded.putAll(barred);
    Map<Frame, Boolean> done = inEach(progress, barred, SHIELD);
    barred.keySet().removeAll(done.keySet());
    barred.keySet().retainAll(tab.frames().unrestricted(progress));
    barred
        .values()
        .forEach(
            denial ->
                denial
                    .adding("Its frame does not answer, so input cannot be kept out of it.")
                    .raise());
  }

  /** The rule of a frame that the command's input was aimed at. */
  Optional<Denial> afterWrite() {
    writing = false;
    Map<Frame, Denial> up = Map.copyOf(shielded);
    shielded.clear();
    try {
      return inEach(Progress.unattended(Frames.PATIENCE), up, UNSHIELD).entrySet().stream()
          .filter(Map.Entry::getValue)
          .findFirst()
          .map(
              hit ->
                  requireNonNull(up.get(hit.getKey()))
                      .adding("The input was aimed at its frame, and was stopped there."));
    } catch (Failure unreachable) {
      // The tab has gone or shows a dialog, which the command reports. The shields end by
      // themselves.
      return Optional.empty();
    }
  }

  /** For a command that would take in the whole tab, frames and all. */
  void checkNoneShown(Progress progress) {
    Map<Frame, Denial> barred = list(progress);
    Map<Frame, Boolean> shown = inEach(progress, barred, SHOWS_SITE);
    barred.forEach(
        (frame, denial) -> {
          if (shown.getOrDefault(frame, true)) {
            throw denial
                .adding("This command would take in its frame. Reloading the page drops the frame.")
                .failure()
                .hint(Hint.browser(tab.holder(), "reload"));
          }
        });
  }

  /** The rule of a frame that was left out of a search since this was last asked. */
  Optional<Denial> takeLeftOut() {
    return Optional.ofNullable(leftOut.getAndSet(null));
  }

  /** Each barred frame, and each frame inside one. */
  private Map<Frame, Denial> list(Progress progress) {
    Map<String, Denial> byId = new HashMap<>();
    Map<Frame, Denial> barred = new LinkedHashMap<>();
    for (Frame frame : tab.frames().unrestricted(progress)) {
      if (!frame.isMain()) {
        Optional.ofNullable(byId.get(frame.parentId()))
            .or(() -> against(frame))
            .ifPresent(
                denial -> {
                  byId.put(frame.id(), denial);
                  barred.put(frame, denial);
                });
      }
    }
    return barred;
  }

  private Optional<Denial> against(Frame frame) {
    Rules now = rules.get();
    return now.limitsSites()
        ? Site.ofUrl(frame.url()).flatMap(site -> now.against(site, writing))
        : Optional.empty();
  }

  private Map<Frame, Boolean> inEach(
      Progress progress, Map<Frame, Denial> frames, PageFunction<Boolean> function) {
    return Page.of(tab)
        .inEach(
            progress,
            List.copyOf(frames.keySet()),
            function,
            Map.of("millis", SHIELD_LIMIT.toMillis()));
  }
}
