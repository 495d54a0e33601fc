package opencli.host.action;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.input.Point;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.target.Located;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code scroll}: of the page, of a pane, or to an element. */
final class ScrollCommands {
  private static final Param<String> DIRECTION =
      Param.positional(
          "direction",
          Param.Type.oneOf("up", "down", "left", "right", "top", "bottom", "to"),
          "Which way; `to` brings the target into view.");
  private static final Param<Integer> AMOUNT =
      Param.option("amount", Param.Type.COUNT, "How far, in pixels.").orElse(500);
  private static final int ALL_THE_WAY = 30_000_000;

  private static final PageFunction<Scrolled> PAGE =
      new PageFunction<>("scrollPage", Scrolled.class);
  private static final PageFunction<Scrolled> ELEMENT =
      new PageFunction<>("scrollElement", Scrolled.class);
  private static final PageFunction<Scrolled> INTO_VIEW =
      new PageFunction<>("scrollIntoView", Scrolled.class);

  private record Scrolled(int moved) {}

  private final Actions actions;

  ScrollCommands(Actions actions) {
    this.actions = actions;
  }

  List<Command> commands() {
    return List.of(
        actions.declare(
            "scroll",
            Access.NAVIGATE,
            "Scroll the page or an element's pane, and say if nothing moved.",
            "scroll down --amount 800",
            Stream.concat(
                    Stream.<Param<?>>of(DIRECTION, AMOUNT), TargetParams.ONE.optional().stream())
                .toList(),
            ScrollCommands::scroll));
  }

  private static Reply scroll(Call call, Aftermath after) {
    String direction = call.get(DIRECTION);
    if (direction.equals("to")) {
      Located<Scrolled> found =
          Targets.call(
              call.progress(), call.tab(), TargetParams.ONE.get(call), INTO_VIEW, Map.of());
      return after.json(
          Fields.of("in_view", true).and("moved", found.value().moved()).andAll(found.echo()));
    }
    int amount = call.get(AMOUNT);
    Point by =
        switch (direction) {
          case "up" -> new Point(0, -amount);
          case "down" -> new Point(0, amount);
          case "left" -> new Point(-amount, 0);
          case "right" -> new Point(amount, 0);
          case "top" -> new Point(0, -ALL_THE_WAY);
          default -> new Point(0, ALL_THE_WAY);
        };
    int moved =
        TargetParams.ONE
            .find(call)
            .map(target -> Targets.call(call.progress(), call.tab(), target, ELEMENT, by).value())
            .orElseGet(() -> Page.of(call.tab()).call(call.progress(), PAGE, by))
            .moved();
    return after.text(
        moved > 0 ? "Scrolled " + direction : "Nothing moved: it scrolls no further " + direction,
        Fields.of("scrolled", moved > 0).and("direction", direction).and("moved", moved));
  }
}
