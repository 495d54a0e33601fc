package opencli.host.action;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text field or editor as the page bundle read it.
 *
 * @param awaitsInput the page has focused and guards it, and the text must come as real input
 * @param selectAll it keeps a selection of its own, so it must be selected with the keyboard
 * @param expected the value as the browser spells it, where that is not as it was given
 */
record Field(
    String mode,
    String actual,
    boolean secret,
    boolean autocomplete,
    boolean awaitsInput,
    boolean selectAll,
    @Nullable String expected) {
  /** A letter or digit, with the marks and blanks before it. */
  private static final Pattern SYMBOL = Pattern.compile("([^\\p{L}\\p{N}]*+)([\\p{L}\\p{N}]|$)");

  /** Room for a mask's own currency or dialling code. */
  private static final int LONGEST_PREFIX = 4;

  private static final int MAX_ECHO = 200;

  private record Symbol(String gap, String letter) {}

  /** An editor is free to turn line breaks into paragraphs, and to collapse spaces. */
  boolean holds(String text) {
    return isEditor() ? lines(actual).equals(lines(text)) : actual.equals(text);
  }

  /**
   * Whether it holds what was typed, as it is or as a mask, a list of tags or an editor writes it.
   */
  boolean keeps(String typed) {
    if (isEditor()) {
      return letters(actual).equals(letters(typed));
    }
    String afterLastTag = typed.replaceFirst("(?s).*[,;]", "").strip();
    if (actual.strip().equals(afterLastTag)) {
      return true;
    }
    List<Symbol> have = symbols(actual);
    List<Symbol> wanted = symbols(typed);
    return IntStream.rangeClosed(0, Math.min(LONGEST_PREFIX, have.size() - wanted.size()))
        .anyMatch(start -> matchesAt(have, start, wanted));
  }

  String echo(String text) {
    return secret ? "••••" : Ascii.truncate(text, MAX_ECHO, "…");
  }

  /** It draws its own text, which can be read only while it is selected. */
  boolean isCodeEditor() {
    return mode.equals("editor");
  }

  private boolean isEditor() {
    return isCodeEditor() || mode.equals("contenteditable");
  }

  private boolean matchesAt(List<Symbol> have, int start, List<Symbol> wanted) {
    if (start > 0 && have.get(start).gap().isEmpty()) {
      return false;
    }
    int end = wanted.size() - 1;
    for (int i = 0; i < end; i++) {
      Symbol symbol = have.get(start + i);
      boolean inNumber = i > 0 && (wanted.get(i - 1).letter() + symbol.letter()).matches("\\d\\d");
      if (!symbol.letter().equals(wanted.get(i).letter())
          || !keepsMarks(wanted.get(i).gap(), symbol.gap(), inNumber)) {
        return false;
      }
    }
    // A unit or a completion may follow, but no letter that runs on unasked.
    Symbol next = have.get(start + end);
    boolean runsOn =
        !next.letter().isEmpty() && (end == 0 || (next.gap().isEmpty() && !autocomplete));
    return !runsOn && keepsMarks(wanted.get(end).gap(), next.gap(), false);
  }

  /** Digits may be grouped another way, but a decimal mark must leave a gap. */
  private static boolean keepsMarks(String typed, String shown, boolean inNumber) {
    if (inNumber) {
      return !shown.isEmpty() || !typed.matches(".*[.,].*");
    }
    return typed.replaceAll("[\\s()]", "").codePoints().allMatch(mark -> shown.indexOf(mark) >= 0);
  }

  /** The last one has no letter, and holds the marks at the end. */
  private static List<Symbol> symbols(String text) {
    List<Symbol> symbols = new ArrayList<>();
    Matcher found = SYMBOL.matcher(text.toLowerCase(Locale.ROOT));
    while (found.find()) {
      symbols.add(new Symbol(found.group(1), found.group(2)));
      if (found.group(2).isEmpty()) {
        break;
      }
    }
    return symbols;
  }

  private static List<String> letters(String text) {
    return symbols(text).stream().map(Symbol::letter).toList();
  }

  private static List<String> lines(String text) {
    return text.lines()
        .map(line -> line.replaceAll("\\h+", " ").strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
