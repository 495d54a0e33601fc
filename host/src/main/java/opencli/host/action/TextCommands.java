package opencli.host.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.page.PageFunction;
import opencli.host.redaction.Redactor;
import opencli.host.target.Located;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code fill} and {@code type}. */
public final class TextCommands {
  private static final Param<Boolean> STDIN =
      Param.flag("stdin", "Read the text from standard input, less one final line break.");
  public static final Param<String> TEXT =
      Param.positional("value", "The text, which replaces what is there.")
          .asSecret()
          .unless(List.of(STDIN));

  private static final PageFunction<Field> FILL = PageFunction.writing("fill", Field.class);
  private static final PageFunction<Field> START_TYPING =
      new PageFunction<>("startTyping", Field.class);

  private static final int MAX_TYPED = 5000;

  private final Actions actions;

  TextCommands(Actions actions) {
    this.actions = actions;
  }

  List<Command> commands() {
    List<Param<?>> params = ClickCommands.params(TargetParams.ONE.required(), TEXT, STDIN);
    return List.of(
        actions.declare(
            "fill",
            Access.WRITE,
            "Set a field or editor to the text, read it back, and fail if it differs.",
            "fill 4 'quarterly report'",
            params,
            TextCommands::fill),
        actions.declare(
            "type",
            Access.WRITE,
            "Replace a field's content key by key, for pages that react to each key.",
            "type --label City Berl",
            params,
            TextCommands::type));
  }

  private static Reply fill(Call call, Aftermath after) {
    String text = text(call);
    Located<Field> filled = set(call, text);
    Field field = filled.value();
    LastField.of(call.tab()).set(filled.ref());
    return after.json(
        Fields.of("filled", true)
            .and("verified", true)
            .andAll(filled.echo())
            .and("text", field.echo(text))
            .and("actual", field.echo(field.actual()))
            .and("length", field.secret() ? null : field.actual().length())
            .and("mode", field.mode()));
  }

  private static Located<Field> set(Call call, String text) {
    Located<Field> found =
        Targets.call(
            call.progress(), call.tab(), TargetParams.ONE.get(call), FILL, Map.of("text", text));
    noteIfSecret(call, found.value(), text);
    Field field = found.value();
    Predicate<Field> right = now -> now.holds(Objects.requireNonNullElse(field.expected(), text));
    Field result = field.awaitsInput() ? new KeyboardEntry(call, found, text).insert(right) : field;
    if (!right.test(result)) {
      throw mismatch(
          result,
          text,
          "The field holds other text than was put in. If the page formats it, use `type`.");
    }
    return found.with(result);
  }

  private static Reply type(Call call, Aftermath after) {
    String text = text(call).replace("\r\n", "\n");
    if (text.length() > MAX_TYPED) {
      throw new Failure(
          CommonError.TOO_LARGE,
          "`type` presses at most " + MAX_TYPED + " keys. Use `fill` for long text.");
    }
    Located<Field> found =
        Targets.call(
            call.progress(),
            call.tab(),
            TargetParams.ONE.get(call),
            START_TYPING,
            Map.of("text", text));
    noteIfSecret(call, found.value(), text);
    Predicate<Field> right = now -> now.keeps(text);
    Field result =
        found.value().awaitsInput()
            ? new KeyboardEntry(call, found, text).type(right)
            : set(call, text).value();
    if (!right.test(result)) {
      throw mismatch(result, text, "The field holds other text than was typed.");
    }
    LastField.of(call.tab()).set(found.ref());
    return after.json(
        Fields.of("typed", true)
            .and("text", result.echo(text))
            .andAll(found.echo())
            .and("autocomplete", result.autocomplete())
            .and("actual", result.holds(text) ? null : result.echo(result.actual())));
  }

  private static void noteIfSecret(Call call, Field field, String text) {
    if (field.secret()) {
      call.tab().part(Redactor.class).noteTyped(text);
    }
  }

  private static String text(Call call) {
    return call.get(STDIN)
        ? new String(call.caller().stdin(call.progress()), UTF_8).replaceFirst("\\r?\\n\\z", "")
        : call.get(TEXT);
  }

  private static Failure mismatch(Field field, String text, String message) {
    return new Failure(ActionError.VALUE_MISMATCH, message)
        .with("verified", false)
        .with("text", field.echo(text))
        .with("actual", field.echo(field.actual()));
  }
}
