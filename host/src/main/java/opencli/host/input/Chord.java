package opencli.host.input;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Param;
import opencli.host.json.Fields;
import opencli.host.port.Nothing;
import opencli.host.tab.Tab;

/** A key pressed while modifiers are held, such as {@code Control+Shift+K}. */
public record Chord(List<Key> held, Key key) {
  public static final Param.Type<Chord> TYPE =
      new Param.Type<>(
          "string", "a key such as Enter, a or Control+Shift+Tab", List.of(), Chord::parse);

  /** The protocol's mask for modifiers alone, such as {@code Control+Shift}. */
  public static final Param.Type<Integer> MODIFIERS =
      new Param.Type<>(
          "string",
          "modifiers such as Shift or Control+Alt",
          List.of(),
          word ->
              parse(word.replace(',', '+'))
                  .filter(chord -> chord.key.modifier() != 0)
                  .map(chord -> chord.modifiers() | chord.key.modifier()));

  private static final CdpMethod<Nothing> DISPATCH = CdpMethod.of("Input.dispatchKeyEvent");
  private static final boolean ON_MAC = System.getProperty("os.name").startsWith("Mac");

  /** On macOS the menu bar, which synthetic keys do not reach, performs these. */
  private static final Map<String, String> MAC_COMMANDS =
      Map.of("a", "selectAll", "c", "copy", "x", "cut", "v", "paste", "z", "undo", "Z", "redo");

  public static Chord of(Key key) {
    return new Chord(List.of(), key);
  }

  public static Chord selectAll() {
    return parse(ON_MAC ? "Meta+a" : "Control+a").orElseThrow();
  }

  public static Optional<Chord> parse(String text) {
    List<Key> keys = new ArrayList<>();
    // A plus that follows a separator, or stands alone, is the key itself.
    for (String name : Splitter.on('+').split(text.replaceFirst("(^|\\+)\\+$", "$1Plus"))) {
      Optional<Key> key = Key.named(name);
      if (key.isEmpty() || (!keys.isEmpty() && keys.get(keys.size() - 1).modifier() == 0)) {
        return Optional.empty();
      }
      keys.add(key.get());
    }
    Chord chord =
        new Chord(List.copyOf(keys.subList(0, keys.size() - 1)), keys.get(keys.size() - 1));
    boolean shift = (chord.modifiers() & Key.SHIFT) != 0;
    // People write Control+A for the key that is labelled A, without meaning Shift.
    boolean capitalAsLabel = !shift && !chord.held.isEmpty() && chord.key.code().startsWith("Key");
    return Optional.of(
        shift || capitalAsLabel ? new Chord(chord.held, chord.key.withShift(shift)) : chord);
  }

  /** Sends every event without waiting. */
  public Stroke press(Tab tab) {
    Stroke stroke = Stroke.ofKeys(tab);
    int mask = 0;
    for (Key modifier : held) {
      mask |= modifier.modifier();
      stroke.send(DISPATCH, event("rawKeyDown", modifier, mask), false);
    }
    int withKey = mask | (key.shifted() ? Key.SHIFT : 0);
    boolean types = !key.text().isEmpty() && (mask & ~Key.SHIFT) == 0;
    String command =
        ON_MAC && (mask & (Key.CONTROL | Key.META)) != 0 ? MAC_COMMANDS.get(key.key()) : null;
    stroke.send(
        DISPATCH,
        event(types ? "keyDown" : "rawKeyDown", key, withKey | key.modifier())
            .and("text", types ? key.text() : null)
            .and("commands", command == null ? null : List.of(command)),
        true);
    stroke.send(DISPATCH, event("keyUp", key, withKey), false);
    for (int i = held.size() - 1; i >= 0; i--) {
      mask &= ~held.get(i).modifier();
      stroke.send(DISPATCH, event("keyUp", held.get(i), mask), false);
    }
    return stroke;
  }

  int modifiers() {
    return held.stream().mapToInt(Key::modifier).reduce(0, (a, b) -> a | b);
  }

  private static Fields event(String type, Key key, int modifiers) {
    return Fields.of("type", type)
        .and("key", key.key())
        .and("code", key.code())
        .and("windowsVirtualKeyCode", key.keyCode())
        .and("modifiers", modifiers)
        .and("location", key.modifier() == 0 ? 0 : 1);
  }
}
