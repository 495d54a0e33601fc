package opencli.host.target;

import com.fasterxml.jackson.databind.JavaType;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;
import opencli.host.page.Described;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Picks the frame that holds a target, and runs a page function on the element there. */
public final class Targets {
  /** How long an element has to appear and become ready. */
  public static final Duration READY = Duration.ofSeconds(5);

  private static final PageFunction<Survey> SURVEY = new PageFunction<>("survey", Survey.class);
  private static final PageFunction<Tally> TALLY = new PageFunction<>("tally", Tally.class);
  private static final int MAX_CANDIDATES = 6;

  /** The page bundle's form of a target. {@code by} limits a word to "css" or "name". */
  private record Query(
      Ref.@Nullable Handle ref,
      @Nullable String word,
      @Nullable String by,
      Target.@Nullable Locator locator,
      @Nullable Integer nth,
      boolean reading) {}

  private record Placed(Frame frame, Query query) {}

  /** A frame's best matches. Those of a higher rank, in any frame, are preferred. */
  private record Survey(int rank, int count, List<Described> best) {}

  private record Outcome<R>(Located.Match match, R value) {}

  private Targets() {}

  /** Waits for the element, and for whatever else the function needs of it. */
  @CanIgnoreReturnValue
  public static <R> Located<R> call(
      Progress progress, Tab tab, Target target, PageFunction<R> function, Object args) {
    Progress ready = progress.phase(READY);
    return Attempt.repeat(
        ready, () -> Page.of(tab).attempt(ready, () -> once(ready, tab, target, function, args)));
  }

  /** Reads the element until the reading is as wanted, and returns the last one either way. */
  public static <R> R watch(
      Progress progress, Tab tab, Target target, PageFunction<R> read, Predicate<R> wanted) {
    Progress reading = progress.forReading();
    Supplier<Attempt<Located<R>>> look =
        () -> once(reading, tab, target.forReading(), read, Map.of());
    return Attempt.until(
        reading,
        () -> Attempt.repeat(reading, () -> Page.of(tab).attempt(reading, look)).value(),
        wanted);
  }

  /** Counts the matches as they are now, in the frames where the target would be looked for. */
  public static Tally tally(Progress progress, Tab tab, Target target) {
    Page page = Page.of(tab);
    Tally none = new Tally(0, 0, true);
    try {
      if (target.locator() != null && target.frame() == null) {
        Query query = new Query(null, null, null, target.locator(), target.nth(), true);
        return Tally.sum(page.inEach(progress, tab.frames().all(progress), TALLY, query).values());
      }
      return place(progress, tab, target.forReading())
                  .then(placed -> page.once(progress, placed.frame(), TALLY, placed.query()))
              instanceof Attempt.Done<Tally> done
          ? done.value()
          : none;
    } catch (Failure failure) {
      if (failure.is(PageError.NOT_FOUND) || failure.is(PageError.STALE_REF)) {
        return none;
      }
      throw failure;
    }
  }

  /** Only finds the element. */
  public static Located<Nothing> locate(Progress progress, Tab tab, Target target) {
    return call(progress, tab, target, new PageFunction<>("locate", Nothing.class), Map.of());
  }

  /** One try. The function must be one that the bundle wraps with {@code onTarget}. */
  public static <R> Attempt<Located<R>> once(
      Progress progress, Tab tab, Target target, PageFunction<R> function, Object args) {
    JavaType type =
        Json.MAPPER.getTypeFactory().constructParametricType(Outcome.class, function.result());
    PageFunction<Outcome<R>> onTarget =
        new PageFunction<>(function.name(), type, function.writes());
    return place(progress, tab, target)
        .then(
            placed ->
                Page.of(tab)
                    .once(
                        progress,
                        placed.frame(),
                        onTarget,
                        Map.of("target", placed.query(), "args", args))
                    .then(
                        outcome ->
                            Attempt.done(
                                new Located<>(
                                    target, placed.frame(), outcome.match(), outcome.value()))));
  }

  /** The frames below the main one, in the order that {@code frames} numbers them. */
  public static List<Frame> childFrames(Progress progress, Tab tab) {
    return tab.frames().all(progress).stream().filter(frame -> !frame.isMain()).toList();
  }

  /** The frame that {@code --frame} names. */
  public static Attempt<Frame> frame(Progress progress, Tab tab, String named) {
    List<Frame> frames = childFrames(progress, tab);
    List<Frame> matches =
        named.matches("\\d{1,9}")
            ? frames.stream().skip(Integer.parseInt(named)).limit(1).toList()
            : frames.stream()
                .filter(
                    frame ->
                        frame.id().equals(named)
                            || frame.name().equals(named)
                            || frame.url().contains(named))
                .toList();
    if (matches.size() == 1) {
      return Attempt.done(matches.get(0));
    }
    return Attempt.notYet(
        new Failure(
                PageError.FRAME_NOT_FOUND,
                (matches.isEmpty() ? "No frame matches " : matches.size() + " frames match ")
                    + Json.write(named)
                    + ".")
            .hint(Hint.browser(tab.holder(), "frames")));
  }

  private static Attempt<Placed> place(Progress progress, Tab tab, Target target) {
    Optional<Integer> number = target.refNumber();
    if (number.isPresent()) {
      return Attempt.done(placeRef(progress, tab, number.get(), target.reading()));
    }
    Query query =
        new Query(null, target.word(), null, target.locator(), target.nth(), target.reading());
    if (target.frame() != null) {
      return frame(progress, tab, target.frame())
          .then(frame -> Attempt.done(new Placed(frame, query)));
    }
    List<Frame> frames = tab.frames().all(progress);
    return frames.size() == 1
        ? Attempt.done(new Placed(frames.get(0), query))
        : search(progress, tab, frames, query);
  }

  private static Placed placeRef(Progress progress, Tab tab, int number, boolean reading) {
    return Page.of(tab)
        .ref(number)
        .flatMap(
            ref ->
                tab.frames()
                    .find(progress, ref.frameId())
                    .map(
                        frame ->
                            new Placed(
                                frame, new Query(ref.handle(), null, null, null, null, reading))))
        .orElseThrow(
            () ->
                new Failure(
                        PageError.NOT_FOUND,
                        "Ref " + number + " is not on this page. Refs end with their document.")
                    .hint(Hint.browser(tab.holder(), "state")));
  }

  /** Names and locators are looked for in every frame; CSS only in the main one. */
  private static Attempt<Placed> search(
      Progress progress, Tab tab, List<Frame> frames, Query query) {
    Page page = Page.of(tab);
    Frame main = frames.get(0);
    if (query.word() != null
        && page.once(progress, main, new PageFunction<>("matchesCss", Boolean.class), query)
            .orThrow()) {
      return Attempt.done(new Placed(main, query));
    }
    Query inAnyFrame =
        new Query(null, query.word(), "name", query.locator(), query.nth(), query.reading());
    Map<Frame, Survey> surveys = page.inEach(progress, frames, SURVEY, inAnyFrame);
    int best = surveys.values().stream().mapToInt(Survey::rank).max().orElse(0);
    surveys.values().removeIf(survey -> survey.count() == 0 || survey.rank() < best);
    int total = surveys.values().stream().mapToInt(Survey::count).sum();
    if (surveys.size() > 1 && query.nth() == null && !query.reading()) {
      Failure failure =
          new Failure(
                  PageError.SEMANTIC_AMBIGUOUS,
                  total + " elements match, in " + surveys.size() + " frames. Use one's ref.")
              .with("matches_n", total);
      Described.addTo(
          failure,
          surveys.values().stream()
              .flatMap(survey -> survey.best().stream())
              .limit(MAX_CANDIDATES)
              .toList());
      throw failure;
    }
    int index = Objects.requireNonNullElse(query.nth(), 0);
    for (var entry : surveys.entrySet()) {
      if (index < entry.getValue().count()) {
        return Attempt.done(
            new Placed(
                entry.getKey(),
                new Query(
                    null,
                    query.word(),
                    "name",
                    query.locator(),
                    query.nth() == null ? null : index,
                    query.reading())));
      }
      index -= entry.getValue().count();
    }
    // The main frame explains the miss.
    return Attempt.done(new Placed(main, query));
  }
}
