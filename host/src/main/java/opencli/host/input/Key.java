package opencli.host.input;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * A key of a US keyboard, as a {@code KeyboardEvent} describes it.
 *
 * @param text what it types, if anything
 * @param modifier its bit in the protocol's mask, if it is a modifier
 */
public record Key(
    String key, String code, int keyCode, String text, boolean shifted, int modifier) {
  static final int ALT = 1;
  static final int CONTROL = 2;
  static final int META = 4;
  static final int SHIFT = 8;

  private static final String PUNCTUATION = ";=,-./`[\\]'";
  private static final String SHIFTED_PUNCTUATION = ":+<_>?~{|}\"";
  private static final List<String> PUNCTUATION_CODES =
      List.of(
          "Semicolon",
          "Equal",
          "Comma",
          "Minus",
          "Period",
          "Slash",
          "Backquote",
          "BracketLeft",
          "Backslash",
          "BracketRight",
          "Quote");
  private static final String SHIFTED_DIGITS = ")!@#$%^&*(";
  private static final Map<String, Key> NAMED = namedKeys();

  /** By name or code in any case, or the one character that it types. */
  static Optional<Key> named(String name) {
    return name.codePointCount(0, name.length()) == 1 && name.charAt(0) >= ' '
        ? Optional.of(typing(name.codePointAt(0)))
        : Optional.ofNullable(NAMED.get(name.toLowerCase(Locale.ROOT)));
  }

  /** A character that the layout lacks arrives with no code, as from an input method. */
  public static Key typing(int character) {
    String text = Character.toString(character);
    if (character == ' ') {
      return new Key(text, "Space", 32, text, false, 0);
    }
    if (character < 128 && Character.isLetter(character)) {
      int capital = Character.toUpperCase(character);
      return new Key(
          text, "Key" + Character.toString(capital), capital, text, character == capital, 0);
    }
    int digit = Math.max("0123456789".indexOf(character), SHIFTED_DIGITS.indexOf(character));
    if (digit >= 0) {
      return new Key(text, "Digit" + digit, '0' + digit, text, SHIFTED_DIGITS.contains(text), 0);
    }
    int mark = Math.max(PUNCTUATION.indexOf(character), SHIFTED_PUNCTUATION.indexOf(character));
    if (mark >= 0) {
      return new Key(
          text,
          PUNCTUATION_CODES.get(mark),
          mark < 7 ? 186 + mark : 212 + mark,
          text,
          SHIFTED_PUNCTUATION.contains(text),
          0);
    }
    return new Key(text, "", 0, text, false, 0);
  }

  /** What the same key types with Shift held, or without. */
  Key withShift(boolean held) {
    String plain = "abcdefghijklmnopqrstuvwxyz0123456789" + PUNCTUATION;
    String upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + SHIFTED_DIGITS + SHIFTED_PUNCTUATION;
    int index = key.length() == 1 ? (held ? plain : upper).indexOf(key) : -1;
    return index < 0 ? this : typing((held ? upper : plain).charAt(index));
  }

  private static Map<String, Key> namedKeys() {
    Map<String, Key> keys = new HashMap<>();
    BiConsumer<Key, String> add =
        (key, names) ->
            Splitter.on(' ')
                .omitEmptyStrings()
                .split(key.code() + " " + names)
                .forEach(name -> keys.put(name.toLowerCase(Locale.ROOT), key));
    add.accept(new Key("Alt", "AltLeft", 18, "", false, ALT), "Alt Option");
    add.accept(new Key("Control", "ControlLeft", 17, "", false, CONTROL), "Control Ctrl");
    add.accept(new Key("Meta", "MetaLeft", 91, "", false, META), "Meta Cmd Command");
    add.accept(new Key("Shift", "ShiftLeft", 16, "", false, SHIFT), "Shift");
    add.accept(new Key("Enter", "Enter", 13, "\r", false, 0), "Return");
    add.accept(typing('+'), "Plus");
    for (char character : (" abcdefghijklmnopqrstuvwxyz0123456789" + PUNCTUATION).toCharArray()) {
      add.accept(typing(character), "");
    }
    for (String entry :
        List.of(
            "8 Backspace",
            "9 Tab",
            "19 Pause",
            "20 CapsLock",
            "27 Escape Esc",
            "33 PageUp",
            "34 PageDown",
            "35 End",
            "36 Home",
            "37 ArrowLeft Left",
            "38 ArrowUp Up",
            "39 ArrowRight Right",
            "40 ArrowDown Down",
            "45 Insert",
            "46 Delete Del",
            "93 ContextMenu")) {
      List<String> words = Splitter.on(' ').splitToList(entry);
      add.accept(
          new Key(words.get(1), words.get(1), Integer.parseInt(words.get(0)), "", false, 0),
          words.get(words.size() - 1));
    }
    for (int number = 1; number <= 12; number++) {
      add.accept(new Key("F" + number, "F" + number, 111 + number, "", false, 0), "");
    }
    return Map.copyOf(keys);
  }
}
