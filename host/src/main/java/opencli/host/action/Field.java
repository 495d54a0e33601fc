package opencli.host.action;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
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
  private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^\\p{L}\\p{N}]");

  /** An editor is free to turn line breaks into paragraphs, and to collapse spaces. */
  boolean holds(String text) {
    return mode.equals("contenteditable") ? lines(actual).equals(lines(text)) : actual.equals(text);
  }

  /**
   * Whether every letter and digit that was typed is there, in order. A mask may add to them, and a
   * list of tags takes away what precedes a comma.
   */
  boolean keeps(String typed) {
    if (typed.isEmpty()) {
      return essence(actual).isEmpty();
    }
    String have = essence(actual);
    boolean tags = mode.equals("input") && !actual.contains(",") && !actual.contains(";");
    int position = 0;
    for (char wanted :
        essence(
                tags
                    ? typed.substring(Math.max(typed.lastIndexOf(','), typed.lastIndexOf(';')) + 1)
                    : typed)
            .toCharArray()) {
      position = have.indexOf(wanted, position) + 1;
      if (position == 0) {
        return false;
      }
    }
    return true;
  }

  private static String essence(String text) {
    return NOT_ALPHANUMERIC.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static List<String> lines(String text) {
    return text.lines()
        .map(line -> line.replaceAll("\\h+", " ").strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
