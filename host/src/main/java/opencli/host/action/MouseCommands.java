package opencli.host.action;

import java.util.List;
import java.util.function.BiFunction;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.input.Mouse;
import opencli.host.input.Point;
import opencli.host.input.Stroke;
import opencli.host.json.Fields;
import opencli.host.progress.Subscription;

/**
 * The raw mouse, for canvases and maps. It aims at nothing, so it promises only that the event was
 * sent.
 */
final class MouseCommands {
  private static final Param<Double> X =
      Param.positional("x", Param.Type.NUMBER, "CSS pixels from the viewport's left edge.");
  private static final Param<Double> Y =
      Param.positional("y", Param.Type.NUMBER, "CSS pixels from its top.");
  private static final Param<Double> DELTA_Y =
      Param.positional("dy", Param.Type.NUMBER, "Pixels down; negative for up.");
  private static final Param<Double> DELTA_X =
      Param.positional("dx", Param.Type.NUMBER, "Pixels to the right.").orElse(0.0);
  private static final Param<String> BUTTON = ClickCommands.BUTTON;

  private final Actions actions;

  MouseCommands(Actions actions) {
    this.actions = actions;
  }

  List<Command> commands() {
    return List.of(
        raw(
            "move",
            Access.NAVIGATE,
            "Move the pointer to a point.",
            " 300 200",
            List.of(X, Y),
            (call, mouse) -> mouse.move(new Point(call.get(X), call.get(Y)), 0)),
        raw(
            "down",
            Access.WRITE,
            "Press a button where the pointer is.",
            "",
            List.of(BUTTON),
            (call, mouse) -> mouse.press(call.get(BUTTON), 0)),
        raw(
            "up",
            Access.WRITE,
            "Release a button where the pointer is.",
            "",
            List.of(BUTTON),
            (call, mouse) -> mouse.release(call.get(BUTTON), 0, 1)),
        raw(
            "wheel",
            Access.NAVIGATE,
            "Turn the wheel where the pointer is.",
            " 400",
            List.of(DELTA_Y, DELTA_X),
            (call, mouse) -> mouse.wheel(call.get(DELTA_X), call.get(DELTA_Y))));
  }

  private Command raw(
      String verb,
      Access access,
      String summary,
      String example,
      List<Param<?>> params,
      BiFunction<Call, Mouse, Stroke> send) {
    return actions.declare(
        "mouse " + verb,
        access,
        summary,
        "mouse " + verb + example,
        params,
        (call, after) -> {
          Mouse mouse = call.tab().part(Mouse.class);
          try (Subscription painting = call.tab().keepPainting()) {
            after.send(() -> send.apply(call, mouse), access.writes());
          }
          return after.json(
              Fields.of("mouse", verb)
                  .and("x", mouse.position().x())
                  .and("y", mouse.position().y()));
        });
  }
}
