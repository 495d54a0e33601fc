package opencli.host.action;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.input.Chord;
import opencli.host.json.Fields;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.target.Located;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code keys}, {@code select}, {@code focus} and {@code blur}. */
public final class ControlCommands {
  /** Secret, because a password can be pressed one key at a time. */
  public static final Param<Chord> KEY =
      Param.positional("key", Chord.TYPE, "A key, with any modifiers: Enter, Escape, Control+a.")
          .asSecret();

  public static final Param<String> OPTION =
      Param.positional("option", "An option's text or value; several for a multiple select.")
          .repeated();

  private static final PageFunction<Nothing> FOCUS = new PageFunction<>("focus", Nothing.class);
  private static final PageFunction<Blurred> BLUR = PageFunction.writing("blur", Blurred.class);
  private static final PageFunction<Chosen> CHOOSE = PageFunction.writing("choose", Chosen.class);

  private record Blurred(boolean had) {}

  private record Chosen(List<String> expected, List<String> actual, boolean multiple) {}

  private final Actions actions;

  ControlCommands(Actions actions) {
    this.actions = actions;
  }

  List<Command> commands() {
    return List.of(
        actions.declare(
            "keys",
            Access.WRITE,
            "Press a key where the focus is, or on an element that is focused first.",
            "keys Enter",
            Stream.concat(Stream.<Param<?>>of(KEY), TargetParams.ONE.optional().stream()).toList(),
            ControlCommands::keys),
        actions.declare(
            "select",
            Access.WRITE,
            "Choose options of a native select, and read them back.",
            "select --label Priority High",
            ClickCommands.params(TargetParams.ONE.required(), OPTION),
            ControlCommands::select),
        actions.declare(
            "focus",
            Access.NAVIGATE,
            "Give an element the focus.",
            "focus 4",
            TargetParams.ONE.required(),
            (call, after) ->
                after.json(Fields.of("focused", true).andAll(on(call, FOCUS, Map.of()).echo()))),
        actions.declare(
            "blur",
            Access.WRITE,
            "Take the focus from an element, which commits a field's value.",
            "blur 4",
            TargetParams.ONE.required(),
            ControlCommands::blur));
  }

  private static Reply keys(Call call, Aftermath after) {
    String spelled = requireNonNull(call.invocation().args().words().get(KEY.name())).get(0);
    Fields reply = Fields.of("pressed", spelled);
    after.send(
        () -> {
          if (TargetParams.ONE.find(call).isPresent()) {
            reply.andAll(on(call, FOCUS, Map.of()).echo());
          } else if (!call.get(KEY).key().code().equals("Escape")) {
            LastField.of(call.tab()).requireFocus(call.progress(), call.tab());
          }
          return call.get(KEY).press(call.tab());
        },
        true);
    return after.text("Pressed: " + spelled, reply);
  }

  private static Reply select(Call call, Aftermath after) {
    Located<Chosen> found = on(call, CHOOSE, Map.of("options", call.all(OPTION)));
    Chosen chosen = found.value();
    if (!chosen.actual().equals(chosen.expected())) {
      throw new Failure(
              ActionError.VALUE_MISMATCH,
              "The page was told of the choice, and then changed the selection.")
          .with("actual", chosen.actual());
    }
    return after.json(
        Fields.of("selected", chosen.multiple() ? chosen.actual() : chosen.actual().get(0))
            .andAll(found.echo()));
  }

  private static Reply blur(Call call, Aftermath after) {
    Located<Blurred> found = on(call, BLUR, Map.of());
    return after.json(
        Fields.of("blurred", true).and("changed", found.value().had()).andAll(found.echo()));
  }

  private static <R> Located<R> on(Call call, PageFunction<R> function, Object args) {
    return Targets.call(call.progress(), call.tab(), TargetParams.ONE.get(call), function, args);
  }
}
