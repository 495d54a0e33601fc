package opencli.host.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import opencli.host.aftermath.Aftermath;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.input.Chord;
import opencli.host.input.Key;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.PageSignal;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.redaction.Redactor;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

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
  private static final PageFunction<Typed> FINISH_TYPING =
      new PageFunction<>("finishTyping", Typed.class);
  private static final PageFunction<Field> READ_BACK = new PageFunction<>("readBack", Field.class);
  private static final PageSignal<Nothing> FOCUS_LOST =
      new PageSignal<>("focusLost", Nothing.class);
  private static final PageSignal<Field> LEAVING = new PageSignal<>("leaving", Field.class);
  private static final CdpMethod<Nothing> INSERT_TEXT = CdpMethod.of("Input.insertText");

  private static final int MAX_TYPED = 5000;
  private static final int MAX_ECHO = 200;
  private static final Duration PER_KEY = Duration.ofMillis(50);

  /** An editor may take a few frames to redraw what it was given. */
  private static final Duration EDITOR_PATIENCE = Duration.ofSeconds(1);

  private record Typed(@Nullable Field field, @Nullable String thief) {}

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
            .and("text", echo(field, text))
            .and("actual", echo(field, field.actual()))
            .and("length", field.secret() ? null : field.actual().length())
            .and("mode", field.mode()));
  }

  private static Located<Field> set(Call call, String text) {
    Located<Field> found = fillOrRecover(call, text);
    noteIfSecret(call, found.value(), text);
    Field field = found.value();
    Predicate<Field> right = now -> now.holds(Objects.requireNonNullElse(field.expected(), text));
    Field result =
        field.awaitsInput()
            ? enter(
                call,
                found,
                text.isEmpty() ? List.of() : List.of(text.replace("\r\n", "\n")),
                false,
                right)
            : field;
    if (!right.test(result)) {
      throw mismatch(
          result,
          text,
          "The field holds other text than was put in. If the page formats it, use `type`.");
    }
    return found.with(result);
  }

  /** Focusing a field can bring in a password manager's frame, which costs us the debugger. */
  private static Located<Field> fillOrRecover(Call call, String text) {
    Target target = TargetParams.ONE.get(call);
    try {
      return Targets.call(call.progress(), call.tab(), target, FILL, Map.of("text", text));
    } catch (Failure failure) {
      if (!failure.is(ChromeError.DETACHED_MID_COMMAND)) {
        throw failure;
      }
      return Targets.call(call.progress().forReading(), call.tab(), target, READ_BACK, Map.of());
    }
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
            ? enter(
                call, found, text.codePoints().mapToObj(Character::toString).toList(), true, right)
            : set(call, text).value();
    if (!right.test(result)) {
      throw mismatch(result, text, "The field holds other text than was typed.");
    }
    LastField.of(call.tab()).set(found.ref());
    return after.json(
        Fields.of("typed", true)
            .and("text", echo(result, text))
            .andAll(found.echo())
            .and("autocomplete", result.autocomplete())
            .and("actual", result.holds(text) ? null : echo(result, result.actual())));
  }

  /** Sends the pieces to the field that the page has focused and guards, and reads it back. */
  private static Field enter(
      Call call,
      Located<Field> found,
      List<String> pieces,
      boolean asKeys,
      Predicate<Field> right) {
    Tab tab = call.tab();
    Page page = Page.of(tab);
    Progress progress =
        call.progress().phase(Command.DEFAULT_TIMEOUT.plus(PER_KEY.multipliedBy(pieces.size())));
    AtomicBoolean lost = new AtomicBoolean();
    CompletableFuture<Field> lastSeen = new CompletableFuture<>();
    int sent = 0;
    try (Subscription leaving = page.on(LEAVING, (frameId, field) -> lastSeen.complete(field));
        Subscription listening = page.on(FOCUS_LOST, (frameId, event) -> lost.set(true));
        Subscription guard = () -> page.tell(found.frame(), FINISH_TYPING, Map.of())) {
      // The page's answer to the focus comes first, also when that is to move it or to cost us the
      // debugger.
      page.call(progress.forReading(), new PageFunction<>("settle", Nothing.class), Map.of());
      progress.mayHaveActed(true);
      clear(progress, tab, found.value(), pieces.isEmpty(), lost);
      for (; sent < pieces.size() && !lost.get(); sent++) {
        String piece = pieces.get(sent);
        // As keys, a line break could send a message and a tab would move the focus.
        boolean isKey = asKeys && !Character.isISOControl(piece.charAt(0));
        CompletableFuture<?> input =
            isKey
                ? Chord.of(Key.typing(piece.codePointAt(0))).press(tab)
                : tab.root().send(INSERT_TEXT, Map.of("text", piece));
        tab.await(progress, input);
      }
      Frame frame =
          tab.frames()
              .find(progress, found.frame().id())
              .orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
      Typed typed = page.once(progress, frame, FINISH_TYPING, Map.of()).orThrow();
      if (typed.thief() != null || sent < pieces.size()) {
        throw new Failure(
                PageError.FOCUS_LOST,
                "The page moved the focus to "
                    + Objects.requireNonNullElse(typed.thief(), "another frame")
                    + ", so the rest of the text was withheld.")
            .with(
                "actual",
                typed.field() == null ? null : echo(typed.field(), typed.field().actual()));
      }
      return typed.field() != null && right.test(typed.field())
          ? typed.field()
          : Targets.watch(
              progress.atMost(EDITOR_PATIENCE), tab, Target.of(found.ref()), READ_BACK, right);
    } catch (Failure failure) {
      if (failure.is(ChromeError.TARGET_NAVIGATED) && lastSeen.isDone()) {
        return lastSeen.join();
      }
      throw failure;
    }
  }

  private static void clear(
      Progress progress, Tab tab, Field field, boolean toEmpty, AtomicBoolean lost) {
    if (field.selectAll() && !lost.get()) {
      tab.await(progress, Chord.selectAll().press(tab));
    }
    if (toEmpty && !field.actual().isEmpty() && !lost.get()) {
      tab.await(progress, Chord.parse("Backspace").orElseThrow().press(tab));
    }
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
        .with("text", echo(field, text))
        .with("actual", echo(field, field.actual()));
  }

  private static String echo(Field field, String text) {
    return field.secret() ? "••••" : Ascii.truncate(text, MAX_ECHO, "…");
  }
}
