package opencli.host.wait;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.target.Tally;
import opencli.host.text.Glob;

/** Looks at the page until something holds, woken by its changes and across its navigations. */
final class Conditions {
  private static final PageFunction<Boolean> NEXT_CHANGE =
      new PageFunction<>("nextChange", Boolean.class);
  private static final PageFunction<Tally> HAS_TEXT = new PageFunction<>("hasText", Tally.class);

  /** Styles, shadow trees and other frames change with no mutation of the main document. */
  private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

  private Conditions() {}

  @CanIgnoreReturnValue
  static <T> T await(Progress progress, Tab tab, Supplier<Attempt<T>> look) {
    Page page = Page.of(tab);
    Attempt<T> last = null;
    do {
      long start = System.nanoTime();
      try {
        last = page.attempt(progress, look);
        if (last instanceof Attempt.Done<T> done) {
          return done.value();
        }
        // On a page that never stops changing, looking takes at most half of its time.
        progress.pause(Duration.ofNanos(System.nanoTime() - start));
        var unused =
            page.attempt(
                progress,
                () ->
                    page.once(
                        progress,
                        tab.frames().main(),
                        NEXT_CHANGE,
                        Map.of("withinMs", progress.atMost(LOOK_AGAIN).remaining().toMillis())));
      } catch (Failure failure) {
        if (last == null || !failure.is(CommonError.TIMEOUT)) {
          throw failure;
        }
      }
    } while (!progress.isExpired());
    return last.orThrow();
  }

  /** Whether the text is rendered in any frame. */
  static Tally text(Progress progress, Tab tab, String text) {
    return Tally.sum(
        Page.of(tab)
            .inEach(progress, tab.frames().all(progress), HAS_TEXT, Map.of("text", text))
            .values());
  }

  static Attempt<Nothing> holds(boolean condition, Supplier<Failure> otherwise) {
    return condition ? Attempt.done(new Nothing()) : Attempt.notYet(otherwise.get());
  }

  /** A pattern with a star must match the whole URL; one without, any part of it. */
  static boolean urlMatches(String pattern, String url) {
    return pattern.contains("*") ? new Glob(pattern).matches(url) : url.contains(pattern);
  }
}
