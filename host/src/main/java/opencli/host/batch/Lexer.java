package opencli.host.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits text into steps with a POSIX shell's quoting. Nothing is expanded. */
final class Lexer {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w-]*");
  private static final Set<String> SHELL_OPERATORS = Set.of("&&", ";", "|");

  private final String text;
  private int position;
  private int line;

  private record Word(String text, boolean quoted) {
    boolean is(String bare) {
      return !quoted && text.equals(bare);
    }
  }

  Lexer(String text, int firstLine) {
    this.text = text;
    this.line = firstLine;
  }

  /** The next line that holds a command. */
  Optional<Step> next() {
    while (position < text.length()) {
      int start = line;
      List<Word> words = readLine();
      if (!words.isEmpty()) {
        return Optional.of(step(start, words));
      }
    }
    return Optional.empty();
  }

  private static Step step(int line, List<Word> words) {
    boolean named =
        words.size() > 1 && words.get(1).is("=") && NAME.matcher(words.get(0).text()).matches();
    List<List<String>> alternatives = new ArrayList<>(List.of(new ArrayList<>()));
    for (Word word : words.subList(named ? 2 : 0, words.size())) {
      if (!word.quoted() && SHELL_OPERATORS.contains(word.text())) {
        throw Script.invalid(
            line,
            "`" + word.text() + "` joins nothing here. Write one command a line, or quote it.");
      } else if (word.is("||")) {
        alternatives.add(new ArrayList<>());
      } else {
        alternatives.get(alternatives.size() - 1).add(word.text());
      }
    }
    if (alternatives.stream().anyMatch(List::isEmpty)) {
      throw Script.invalid(line, "A command is missing beside `||` or `=`.");
    }
    return new Step(line, named ? words.get(0).text() : null, alternatives);
  }

  private List<Word> readLine() {
    List<Word> words = new ArrayList<>();
    while (position < text.length()) {
      char next = text.charAt(position);
      if (next == '\n') {
        take();
        if (words.isEmpty() || !words.get(words.size() - 1).is("||")) {
          break;
        }
      } else if (isBlank(next)) {
        position++;
      } else if (next == '#' && (words.isEmpty() || endsWord(position + 1))) {
        // Unlike in a shell, `click #send` is a selector: a later comment needs a space after #.
        int end = text.indexOf('\n', position);
        position = end < 0 ? text.length() : end;
      } else if (text.startsWith("||", position)) {
        position += 2;
        words.add(new Word("||", false));
      } else if (!skipContinuation()) {
        words.add(readWord());
      }
      Script.checkWords(words.size(), line);
    }
    return words;
  }

  private Word readWord() {
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    while (!endsWord(position) && !text.startsWith("||", position)) {
      if (skipContinuation()) {
        continue;
      }
      boolean afterLetter = !word.isEmpty() && Character.isLetter(text.charAt(position - 1));
      char next = take();
      if (next == '\'' || next == '"') {
        readQuoted(next, afterLetter, word);
      } else {
        word.append(next == '\\' ? take() : next);
      }
      quoted |= next == '\'' || next == '"' || next == '\\';
    }
    return new Word(word.toString(), quoted);
  }

  /** A quote in mid-word is likely an apostrophe, which must not swallow the lines below it. */
  private void readQuoted(char quote, boolean oneLine, StringBuilder word) {
    int opened = line;
    while (position < text.length() && !(oneLine && line > opened)) {
      char next = take();
      if (next == quote) {
        return;
      }
      if (quote == '"' && next == '\\' && isAnyOf(position, "\"\\$`\n")) {
        char escaped = take();
        word.append(escaped == '\n' ? "" : escaped);
      } else {
        word.append(next);
      }
    }
    throw Script.invalid(opened, "The quote " + quote + " is not closed.");
  }

  private boolean skipContinuation() {
    if (text.charAt(position) != '\\') {
      return false;
    }
    int end = position + 1;
    while (isAnyOf(end, " \t")) {
      end++;
    }
    if (end < text.length() && text.charAt(end) != '\n') {
      return false;
    }
    position = Math.min(end + 1, text.length());
    line++;
    return true;
  }

  private char take() {
    char next = text.charAt(position++);
    if (next == '\n') {
      line++;
    }
    return next;
  }

  private boolean endsWord(int at) {
    return at >= text.length() || isBlank(text.charAt(at)) || text.charAt(at) == '\n';
  }

  private boolean isAnyOf(int at, String characters) {
    return at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
  }

  private static boolean isBlank(char character) {
    return character == ' ' || character == '\t';
  }
}
