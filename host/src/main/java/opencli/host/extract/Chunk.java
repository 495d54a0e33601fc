package opencli.host.extract;

import java.util.List;

/** A part of a text, in UTF-16 units from {@code start} up to {@code end}. */
record Chunk(int start, int end) {
  private static final int MIN_SIZE = 100;
  private static final int MAX_SIZE = 200_000;

  /** Ends at a paragraph or line break within its last 15%, and never inside a character. */
  static Chunk of(String text, int wantedStart, int wantedSize) {
    int start = Math.min(wantedStart, text.length());
    int size = Math.max(MIN_SIZE, Math.min(MAX_SIZE, wantedSize));
    if (text.length() - start <= size) {
      return new Chunk(start, text.length());
    }
    int end = start + size;
    int earliest = end - size * 15 / 100;
    String tail = text.substring(earliest, end);
    for (String gap : List.of("\n\n", "\n")) {
      if (tail.contains(gap)) {
        return new Chunk(start, earliest + tail.lastIndexOf(gap) + gap.length());
      }
    }
    return new Chunk(start, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
  }
}
