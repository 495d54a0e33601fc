package opencli.host.action;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import opencli.host.aftermath.Aftermath;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.failure.Failure;
import opencli.host.input.Chord;
import opencli.host.input.Key;
import opencli.host.input.Stroke;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.PageSignal;
import opencli.host.page.World;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** Sends text as real input to a field that the page has focused and guards, and reads it back. */
final class KeyboardEntry {
  static final PageFunction<Field> READ_BACK = new PageFunction<>("readBack", Field.class);
  private static final PageFunction<Typed> FINISH = new PageFunction<>("finishTyping", Typed.class);
  private static final PageFunction<Boolean> PASTE = PageFunction.writing("paste", Boolean.class);
  private static final PageSignal<Nothing> FOCUS_LOST =
      new PageSignal<>("focusLost", Nothing.class);
  private static final PageSignal<Field> LEAVING = new PageSignal<>("leaving", Field.class);
  private static final PageFunction<Boolean> IS_TYPING =
      new PageFunction<>("isTyping", Boolean.class);
  private static final Duration PER_KEY = Duration.ofMillis(50);

  /** An editor may take a few frames to redraw what it was given. */
  private static final Duration EDITOR_PATIENCE = Duration.ofSeconds(1);

  private record Typed(@Nullable Field field, @Nullable String thief) {}

  private final Tab tab;
  private final Page page;
  private final Located<Field> found;
  private final String text;
  private Progress progress;
  private volatile boolean focusLost;
  private boolean withheld;
  private @Nullable World guarded;

  KeyboardEntry(Call call, Located<Field> found, String text) {
    tab = call.tab();
    page = Page.of(tab);
    progress = call.progress().phase(Command.DEFAULT_TIMEOUT);
    this.found = found;
    this.text = text.replace("\r\n", "\n");
  }

  /** All at once. */
  Field insert(Predicate<Field> right) {
    return enter(
        right,
        () -> {
          if (!found.value().isCodeEditor()
              || !page.once(progress, found.frame(), PASTE, Map.of("text", text)).orThrow()) {
            insertText(text);
          }
        });
  }

  /**
   * As keys, but for a line break, which could send a message, and a tab, which moves the focus.
   */
  Field type(Predicate<Field> right) {
    progress = progress.phase(Command.DEFAULT_TIMEOUT.plus(PER_KEY.multipliedBy(text.length())));
    return enter(
        right,
        () ->
            text.codePoints()
                .forEach(
                    character -> {
                      if (Character.isISOControl(character)) {
                        insertText(Character.toString(character));
                      } else {
                        press(Chord.of(Key.typing(character)));
                      }
                    }));
  }

  private Field enter(Predicate<Field> right, Runnable input) {
    CompletableFuture<Field> lastSeen = new CompletableFuture<>();
    try (Subscription leaving = page.on(LEAVING, (frameId, field) -> lastSeen.complete(field));
        Subscription listening = page.on(FOCUS_LOST, (frameId, event) -> focusLost = true);
        Subscription guard = () -> page.disarm(found.frame(), FINISH, Map.of())) {
      // The page's answer to the focus comes first, also when that is to move it.
      page.call(progress.forReading(), Aftermath.SETTLE, Map.of());
      progress.mayHaveActed(true);
      replaceContent(input);
      return found.value().isCodeEditor() ? readSelected(right) : read(right);
    } catch (Failure failure) {
      if (failure.is(ChromeError.TARGET_NAVIGATED) && lastSeen.isDone()) {
        return lastSeen.join();
      }
      throw failure;
    }
  }

  private void replaceContent(Runnable input) {
    Field field = found.value();
    if (field.selectAll()) {
      press(Chord.selectAll());
    }
    if (!text.isEmpty()) {
      input.run();
    } else if (field.isCodeEditor() || !field.actual().isEmpty()) {
      press(Chord.parse("Backspace").orElseThrow());
    }
  }

  /** A paste can land a moment late, and then undoes the selection. */
  private Field readSelected(Predicate<Field> right) {
    Attempt.until(
        progress.atMost(EDITOR_PATIENCE),
        () -> {
          press(Chord.selectAll());
          return Targets.call(
                  progress.forReading(),
                  tab,
                  Target.of(found.ref()).forReading(),
                  READ_BACK,
                  Map.of())
              .value();
        },
        now -> right.test(now) || withheld);
    Field field = read(right);
    // The guard has ended with the reading. Left selected, the text would go at the next key.
    Attempt.repeat(
        progress, () -> Chord.parse("ArrowRight").orElseThrow().press(tab).await(progress));
    return field;
  }

  private Field read(Predicate<Field> right) {
    Typed typed = page.once(progress, found.frame(), FINISH, Map.of()).orThrow();
    Field field = typed.field();
    if (typed.thief() != null || withheld) {
      throw new Failure(
              PageError.FOCUS_LOST,
              "The page moved the focus to "
                  + Objects.requireNonNullElse(typed.thief(), "another frame")
                  + ", so the rest of the text was withheld.")
          .with("actual", field == null ? null : field.echo(field.actual()));
    }
    return field != null && right.test(field)
        ? field
        : Targets.watch(
            progress.atMost(EDITOR_PATIENCE), tab, Target.of(found.ref()), READ_BACK, right);
  }

  private void press(Chord chord) {
    send(() -> chord.press(tab));
  }

  private void insertText(String piece) {
    send(() -> Stroke.inserting(tab, piece));
  }

  /** Whether each piece arrived need not be known here, since the field is read back. */
  private void send(Supplier<Stroke> input) {
    Attempt.repeat(
        progress,
        () -> {
          withheld = withheld || focusLost || !isGuarded();
          return withheld ? Attempt.done(false) : input.get().await(progress);
        });
  }

  /**
   * A key that goes to another document passes no guard. So the page is asked after each attach or
   * navigation, and before every key if it has frames that could take the focus.
   */
  private boolean isGuarded() {
    World world = tab.despiteDetach(progress, () -> page.world(progress, found.frame()));
    boolean isSettled =
        world.equals(guarded)
            && tab.despiteDetach(progress, () -> tab.frames().unrestricted(progress)).size() == 1;
    guarded = world;
    return isSettled || page.once(progress, found.frame(), IS_TYPING, Map.of()).orThrow();
  }
}
