package opencli.host.action;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import opencli.host.action.Witness.Guard;
import opencli.host.action.Witness.Verdict;
import opencli.host.command.Call;
import opencli.host.failure.Failure;
import opencli.host.input.Mouse;
import opencli.host.input.Point;
import opencli.host.input.Stroke;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.ListenerScan;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.port.ChromeError;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** The one pipeline of all pointer actions: aim, hit-test through the frames, send, confirm. */
final class Pointer {
  private static final PageFunction<Aim> AIM = new PageFunction<>("aim", Aim.class);
  private static final PageFunction<Point> AIM_THROUGH =
      new PageFunction<>("aimThrough", Point.class);

  private static final PageFunction<Point> SHIFT =
      new PageFunction<>("shiftSincePress", Point.class);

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

  /** {@code blurs}: the press will take the focus from a field. */
  private record Aim(double x, double y, boolean onSelf, boolean blurs) {}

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
      armed.forEach(frame -> page.disarm(frame, Witness.REPORT, Map.of("id", guard.id())));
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
          at ->
              confirm(frame, guard, aimed.value(), at)
                  .then(
                      verdict -> {
                        if (verdict.last() && verdict.outcome().equals("hit")) {
                          armed.remove(frame);
                        }
                        return judge(aimed, verdict);
                      })
                  .then(
                      hit ->
                          Attempt.done(
                              aimed.with(new Landing(at, aimed.value().onSelf(), hit.checked())))));
    }
  }

  private Attempt<Verdict> confirm(Frame frame, Guard guard, Aim aim, Point at) {
    progress.mayHaveActed(gesture.presses() > 0);
    progress.step("waiting for the page to handle the input");
    try (Witness witness = new Witness(tab, frame, guard)) {
      Attempt<Verdict> verdict = witness.follow(progress, () -> send(frame, aim, at));
      if (verdict instanceof Attempt.NotYet) {
        progress.mayHaveActed(false);
        tab.part(Mouse.class).forgetPress();
      }
      return verdict;
    }
  }

  private Attempt<Stroke> send(Frame frame, Aim aim, Point at) {
    Mouse mouse = tab.part(Mouse.class);
    if (!gesture.held() && !(gesture.presses() == 1 && aim.blurs())) {
      return Attempt.done(
          mouse.click(at, gesture.button(), gesture.modifiers(), gesture.presses()));
    }
    Stroke press = mouse.pressAt(at, gesture.button(), gesture.modifiers());
    if (gesture.held()) {
      return Attempt.done(press);
    }
    // A field that loses the focus often shows a message, which pushes the element from under the
    // pointer. So the release goes to where the element is by then.
    try {
      if (press.await(progress) instanceof Attempt.NotYet<Boolean> unsent) {
        return Attempt.notYet(unsent.reason());
      }
      mouse.shift(page.once(progress, frame, SHIFT, Map.of()).orThrow());
    } catch (Failure failure) {
      if (!failure.is(ChromeError.TARGET_NAVIGATED)) {
        mouse.release(gesture.button(), gesture.modifiers(), 1);
        throw failure;
      }
    }
    return Attempt.done(mouse.release(gesture.button(), gesture.modifiers(), 1));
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
