package opencli.host.action;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.input.Chord;
import opencli.host.input.Mouse;
import opencli.host.input.Point;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code click}, {@code dblclick}, {@code hover}, {@code check} and {@code uncheck}. */
final class ClickCommands {
  static final Param<String> BUTTON =
      Param.option("button", Param.Type.oneOf("left", "right", "middle"), "The mouse button.")
          .orElse("left");
  private static final Param<Integer> MODIFIERS =
      Param.option(
          "modifiers", Chord.MODIFIERS, "Keys held meanwhile, such as Shift or Control+Alt.");
  private static final Param<Point> AT =
      Param.option(
          "at",
          Point.TYPE,
          "X,Y from the element's top left corner, or in the viewport if no element is named.");
  private static final Param<Boolean> FORCE =
      Param.flag("force", "If real input cannot reach the element, send it a click by script.");

  private static final PageFunction<Nothing> CLICK_BY_SCRIPT =
      PageFunction.writing("clickByScript", Nothing.class);
  private static final PageFunction<Hit> DESCRIBE_POINT =
      new PageFunction<>("describePoint", Hit.class);
  private static final PageFunction<CheckState> CHECK_STATE =
      new PageFunction<>("checkState", CheckState.class);

  /** For a page that sets the state only once its server has agreed. */
  private static final Duration CHECK_PATIENCE = Duration.ofSeconds(2);

  private record Hit(Ref ref, String role, String name) {}

  private record CheckState(Ref box, String checked, String kind) {}

  private final Actions actions;

  ClickCommands(Actions actions) {
    this.actions = actions;
  }

  List<Command> commands() {
    return List.of(
        actions.declare(
            "click",
            Access.WRITE,
            "Click an element with real input, once it is visible, enabled, still and uncovered.",
            "click 12",
            params(TargetParams.ONE.optional(), BUTTON, MODIFIERS, AT, FORCE),
            (call, after) -> click(call, after, "clicked", 1)),
        actions.declare(
            "dblclick",
            Access.WRITE,
            "Double-click an element.",
            "dblclick 12",
            params(TargetParams.ONE.optional(), BUTTON, MODIFIERS, AT, FORCE),
            (call, after) -> click(call, after, "dblclicked", 2)),
        actions.declare(
            "hover",
            Access.NAVIGATE,
            "Move the pointer onto an element.",
            "hover --role button --name Account",
            params(TargetParams.ONE.required(), AT),
            ClickCommands::hover),
        actions.declare(
            "check",
            Access.WRITE,
            "Turn on a checkbox, radio button or switch, clicking only if it is off.",
            "check --label 'Remember me'",
            params(TargetParams.ONE.required(), FORCE),
            (call, after) -> check(call, after, true)),
        actions.declare(
            "uncheck",
            Access.WRITE,
            "Turn off a checkbox or switch, clicking only if it is on.",
            "uncheck 7",
            params(TargetParams.ONE.required(), FORCE),
            (call, after) -> check(call, after, false)));
  }

  static List<Param<?>> params(List<Param<?>> target, Param<?>... more) {
    return Stream.concat(target.stream(), Stream.of(more)).toList();
  }

  static Pointer.Gesture clicking(Call call, int presses) {
    return new Pointer.Gesture(
        presses,
        false,
        call.find(AT).orElse(null),
        call.get(BUTTON),
        call.find(MODIFIERS).orElse(0));
  }

  private static Reply click(Call call, Aftermath after, String verb, int presses) {
    Pointer.Gesture gesture = clicking(call, presses);
    Fields reply = Fields.of(verb, true);
    Point at = gesture.offset();
    if (at != null && TargetParams.ONE.find(call).isEmpty()) {
      AtomicReference<Hit> under = new AtomicReference<>();
      after.send(
          () -> {
            under.set(
                Page.of(call.tab()).call(call.progress().phase(Targets.READY), DESCRIBE_POINT, at));
            return call.tab()
                .part(Mouse.class)
                .click(at, gesture.button(), gesture.modifiers(), presses);
          },
          true);
      Hit hit = requireNonNull(under.get());
      return after.json(
          reply
              .and("target", String.valueOf(hit.ref().number()))
              .and("role", hit.role())
              .and("name", hit.name()));
    }
    Located<Optional<Pointer.Landing>> clicked = press(call, TargetParams.ONE.get(call), gesture);
    if (clicked.match().role().equals("link")
        && (call.has(MODIFIERS) || call.get(BUTTON).equals("middle"))) {
      after.expectTab();
    }
    Optional<Pointer.Landing> landing = clicked.value();
    return after.json(
        reply
            .andAll(clicked.echo())
            .and("click_method", landing.isPresent() ? "cdp" : "js")
            .and("hit", landing.map(real -> real.onSelf() ? "target" : "label").orElse("other")));
  }

  /** The landing is empty for a click by script. */
  private static Located<Optional<Pointer.Landing>> press(
      Call call, Target target, Pointer.Gesture gesture) {
    Located<Pointer.Landing> landed;
    if (!call.get(FORCE)) {
      landed = Pointer.perform(call, target, gesture);
    } else if (Pointer.tryOnce(call, target, gesture)
        instanceof Attempt.Done<Located<Pointer.Landing>> done) {
      landed = done.value();
    } else {
      return Targets.call(
              call.progress(),
              call.tab(),
              target,
              CLICK_BY_SCRIPT,
              Map.of("presses", gesture.presses()))
          .with(Optional.empty());
    }
    return landed.with(Optional.of(landed.value()));
  }

  private static Reply hover(Call call, Aftermath after) {
    var hovered = Pointer.perform(call, TargetParams.ONE.get(call), clicking(call, 0));
    return after.json(Fields.of("hovered", true).andAll(hovered.echo()));
  }

  private static Reply check(Call call, Aftermath after, boolean on) {
    String wanted = String.valueOf(on);
    Located<CheckState> found =
        Targets.call(
            call.progress(), call.tab(), TargetParams.ONE.get(call), CHECK_STATE, Map.of());
    CheckState before = found.value();
    boolean changes = !before.checked().equals(wanted);
    if (changes && !on && before.kind().endsWith("radio")) {
      throw new Failure(
          PageError.NOT_CHECKABLE, "A radio button is turned off only by checking another.");
    }
    if (changes) {
      String now = toggle(call, before.box(), before.checked());
      // From "mixed", the first click may go either way.
      if (before.checked().equals("mixed") && now.equals(String.valueOf(!on))) {
        now = toggle(call, before.box(), now);
      }
      if (!now.equals(wanted)) {
        throw new Failure(
            PageError.NOT_CHECKABLE,
            "The "
                + before.kind()
                + " was clicked, but is "
                + (on ? "not checked." : "still checked."));
      }
    }
    return after.json(
        Fields.of("checked", on)
            .and("changed", changes)
            .andAll(found.echo())
            .and("kind", before.kind()));
  }

  /** Clicks once, and returns the state that follows. */
  private static String toggle(Call call, Ref box, String before) {
    Optional<String> atOnce =
        press(call, Target.of(box), clicking(call, 1)).value().map(Pointer.Landing::checked);
    return atOnce
        .filter(state -> !state.equals(before))
        .orElseGet(
            () ->
                Targets.watch(
                        call.progress().atMost(CHECK_PATIENCE),
                        call.tab(),
                        Target.of(box),
                        CHECK_STATE,
                        state -> !state.checked().equals(before))
                    .checked());
  }
}
