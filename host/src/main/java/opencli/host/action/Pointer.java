package opencli.host.action;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.failure.Failure;
import opencli.host.input.Mouse;
import opencli.host.input.Point;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Ending;
import opencli.host.page.ListenerScan;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.PageSignal;
import opencli.host.port.ChromeError;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.tab.TabError;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** The one pipeline of all pointer actions: aim, hit-test through the frames, send, confirm. */
final class Pointer {
  private static final PageFunction<Aim> AIM = new PageFunction<>("aim", Aim.class);
  private static final PageFunction<Point> AIM_THROUGH =
      new PageFunction<>("aimThrough", Point.class);
  private static final PageFunction<Verdict> REPORT =
      new PageFunction<>("guardReport", Verdict.class);
  private static final PageFunction<Point> SHIFT =
      new PageFunction<>("shiftSincePress", Point.class);
  private static final PageSignal<Verdict> GUARD = new PageSignal<>("guard", Verdict.class);

  /** Chrome announces a dialog or a closed tab by another road, which can overtake the signal. */
  private static final Duration SIGNAL_PATIENCE = Duration.ofMillis(500);

  /**
   * The one step in which actions differ.
   *
   * @param presses 0 for a hover
   * @param held whether the button stays down, for a drag
   * @param offset a point within the element, from its top left corner
   */
  record Gesture(int presses, boolean held, @Nullable Point offset, String button, int modifiers) {}

  /**
   * @param checked the element's state just after the click: true, false or mixed
   */
  record Landing(Point point, boolean onSelf, @Nullable String checked) {}

  private record Guard(int id, int presses, boolean held) {}

  /** {@code blurs}: the press will take the focus from a field. */
  private record Aim(double x, double y, boolean onSelf, boolean blurs) {}

  private record Verdict(
      int id,
      String outcome,
      @JsonProperty("final") boolean last,
      boolean released,
      @Nullable String obstacle,
      @Nullable String checked) {}

  private final Tab tab;
  private final Page page;
  private final Progress progress;
  private final Gesture gesture;
  private @Nullable Integer rescroll;
  private @Nullable Failure obstacle;

  private Pointer(Call call, Gesture gesture) {
    tab = call.tab();
    page = Page.of(tab);
    progress = call.progress().phase(Targets.READY);
    this.gesture = gesture;
  }

  static Located<Landing> perform(Call call, Target target, Gesture gesture) {
    Pointer pointer = new Pointer(call, gesture);
    return Attempt.repeat(pointer.progress, () -> pointer.attempt(target));
  }

  /** One try, for a caller that has another way if the element is not ready. */
  static Attempt<Located<Landing>> tryOnce(Call call, Target target, Gesture gesture) {
    return new Pointer(call, gesture).attempt(target);
  }

  /**
   * Carries a point of a frame up to the tab's viewport, checking at each level that it is on top.
   */
  static Attempt<Point> toViewport(
      Progress progress, Tab tab, Frame frame, Point point, Consumer<Frame> guarded, Fields guard) {
    if (frame.parentId() == null) {
      return Attempt.done(point);
    }
    Page page = Page.of(tab);
    Frame parent =
        tab.frames()
            .find(progress, frame.parentId())
            .orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
    Nodes.adoptFrames(progress, page, parent, List.of(frame));
    guarded.accept(parent);
    return page.once(
            progress,
            parent,
            AIM_THROUGH,
            Fields.of("frameId", frame.id()).and("point", point).andAll(guard))
        .then(outer -> toViewport(progress, tab, parent, outer, guarded, guard));
  }

  private Attempt<Located<Landing>> attempt(Target target) {
    Guard guard =
        new Guard(ThreadLocalRandom.current().nextInt(), gesture.presses(), gesture.held());
    Set<Frame> armed = new HashSet<>();
    try {
      return page.attempt(
          progress,
          () ->
              Targets.once(
                      progress,
                      tab,
                      target,
                      AIM,
                      Fields.of("guard", guard)
                          .and("offset", gesture.offset())
                          .and("rescroll", rescroll))
                  .then(
                      aimed -> {
                        armed.add(aimed.frame());
                        return land(aimed, guard, armed);
                      }));
    } finally {
      armed.forEach(frame -> page.tell(frame, REPORT, Map.of("id", guard.id())));
    }
  }

  private Attempt<Located<Landing>> land(Located<Aim> aimed, Guard guard, Set<Frame> armed) {
    Frame frame = aimed.frame();
    // Chrome routes input between frames by what was last painted.
    try (Subscription painting =
        frame.isMain() && gesture.presses() > 0 ? () -> {} : tab.keepPainting()) {
      Attempt<Point> point =
          toViewport(
              progress,
              tab,
              frame,
              new Point(aimed.value().x(), aimed.value().y()),
              armed::add,
              Fields.of("guard", guard));
      if (point instanceof Attempt.NotYet<Point> hidden) {
        rescroll = rescroll == null ? 0 : rescroll + 1;
        // Some alignments leave the point out of view, which says less than what covers it.
        obstacle =
            obstacle == null || !hidden.reason().is(PageError.NOT_VISIBLE)
                ? hidden.reason()
                : obstacle;
        return Attempt.notYet(obstacle);
      }
      return point.then(
          at -> {
            Verdict verdict = confirm(frame, guard, () -> send(frame, aimed.value(), at));
            if (verdict.last() && verdict.outcome().equals("hit")) {
              armed.remove(frame);
            }
            return judge(aimed, verdict)
                .then(
                    hit ->
                        Attempt.done(
                            aimed.with(new Landing(at, aimed.value().onSelf(), hit.checked()))));
          });
    }
  }

  private CompletableFuture<?> send(Frame frame, Aim aim, Point at) {
    Mouse mouse = tab.part(Mouse.class);
    if (!gesture.held() && !(gesture.presses() == 1 && aim.blurs())) {
      return mouse.click(at, gesture.button(), gesture.modifiers(), gesture.presses());
    }
    mouse.move(at, gesture.modifiers());
    CompletableFuture<?> pressed = mouse.press(gesture.button(), gesture.modifiers(), 1);
    if (gesture.held()) {
      return pressed;
    }
    // A field that loses the focus often shows a message, which pushes the element from under the
    // pointer. So the release goes to where the element is by then.
    CompletableFuture<?> released;
    try {
      tab.await(progress, pressed);
      mouse.shift(page.once(progress, frame, SHIFT, Map.of()).orThrow());
    } catch (Failure failure) {
      if (!ChromeError.isPassing(failure)) {
        throw failure;
      }
      tab.ready(progress);
    } finally {
      released = mouse.release(gesture.button(), gesture.modifiers(), 1);
    }
    return released;
  }

  private Verdict confirm(Frame frame, Guard guard, Supplier<CompletableFuture<?>> input) {
    AtomicReference<Verdict> latest =
        new AtomicReference<>(new Verdict(guard.id(), "none", false, false, null, null));
    CompletableFuture<Verdict> released = new CompletableFuture<>();
    CompletableFuture<Verdict> last = new CompletableFuture<>();
    try (Subscription listening =
        page.on(
            GUARD,
            (frameId, verdict) -> {
              // A hover passes over the outer frames on its way in.
              if (verdict.id() == guard.id()
                  && (frameId.equals(frame.id()) || guard.presses() > 0)) {
                latest.set(verdict);
                if (verdict.released()) {
                  released.complete(verdict);
                }
                if (verdict.last()) {
                  last.complete(verdict);
                }
              }
            })) {
      progress.mayHaveActed(guard.presses() > 0);
      progress.step("waiting for the page to handle the input");
      int discards = tab.discards();
      CompletableFuture<?> acknowledged = input.get();
      try {
        tab.await(progress, CompletableFuture.anyOf(released, acknowledged));
        if (!last.isDone()) {
          var report = page.start(progress, frame, REPORT, Map.of("id", guard.id()));
          tab.await(progress, CompletableFuture.anyOf(last, report.answered()));
          Verdict reported = last.isDone() ? last.join() : report.finish(progress).orThrow();
          latest.updateAndGet(seen -> reported.outcome().equals("none") ? seen : reported);
        }
      } catch (Failure interruption) {
        Verdict seen = despite(interruption, frame, guard, released);
        // No click causes a discard, and the page's handler may not have run to its end.
        if (tab.discards() != discards) {
          throw interruption;
        }
        return seen;
      }
      return requireNonNull(latest.get());
    }
  }

  /**
   * A click may open a dialog, close the tab, leave the page or bring in another extension's frame.
   */
  private Verdict despite(
      Failure interruption, Frame frame, Guard guard, CompletableFuture<Verdict> released) {
    if (interruption.is(ChromeError.DETACHED_MID_COMMAND)
        || interruption.is(ChromeError.NOT_ATTACHED)) {
      // The guard lives on in the page, and knows what arrived.
      Optional<Verdict> kept = askAgain(frame, guard);
      if (kept.isPresent()) {
        return kept.get();
      }
    }
    boolean causedByPress =
        ChromeError.isPassing(interruption)
            || interruption.is(TabError.JAVASCRIPT_DIALOG_OPEN)
            || interruption.is(ChromeError.TAB_GONE)
            || interruption.detail("reason").filter(Ending.TAB_CLOSED::equals).isPresent();
    if (causedByPress && progress.atMost(SIGNAL_PATIENCE).happens(released)) {
      return released.join();
    }
    throw interruption;
  }

  private Optional<Verdict> askAgain(Frame frame, Guard guard) {
    Progress reading = progress.forReading();
    try {
      Verdict kept =
          Attempt.repeat(
              reading,
              () ->
                  page.attempt(
                      reading,
                      () ->
                          page.once(
                              reading,
                              tab.frames().find(reading, frame.id()).orElse(tab.frames().main()),
                              REPORT,
                              Map.of("id", guard.id()))));
      return Optional.of(kept).filter(Verdict::released);
    } catch (Failure unreachable) {
      // The signals that came before the detach are then all there is to go by.
      return Optional.empty();
    }
  }

  private Attempt<Verdict> judge(Located<Aim> aimed, Verdict verdict) {
    String element = aimed.match().role() + " " + Json.write(aimed.match().name());
    String other = Objects.requireNonNullElse(verdict.obstacle(), "something else");
    switch (verdict.outcome()) {
      case "hit" -> {
        return Attempt.done(verdict);
      }
      case "blocked" -> {
        progress.mayHaveActed(false);
        if (gesture.held()) {
          tab.part(Mouse.class).release("left", 0, 1);
        }
        return Attempt.notYet(
            new Failure(
                PageError.COVERED,
                "The "
                    + element
                    + " moved, changed or was covered as the pointer arrived, so the input was withheld from "
                    + other
                    + "."));
      }
      case "pressed" -> {
        if (tab.part(ListenerScan.class)
            .listensFor(progress, aimed.frame(), aimed.ref(), "click")) {
          throw missed(element);
        }
        return Attempt.done(verdict);
      }
      case "slipped" -> throw missed(element);
      default -> {
        Failure unseen =
            new Failure(
                ActionError.INPUT_UNCONFIRMED,
                "The input was sent, but was not seen to reach the " + element + ".");
        if (gesture.presses() == 0) {
          return Attempt.notYet(unseen);
        }
        throw unseen;
      }
    }
  }

  private static Failure missed(String element) {
    return new Failure(
        ActionError.CLICK_MISSED,
        "The "
            + element
            + " was pressed, but was moved, redrawn, covered or disabled before the release, so it got no click.");
  }
}
