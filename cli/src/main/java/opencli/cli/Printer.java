package opencli.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.server.PeerCaller;
import opencli.host.server.Terminal;

/** The one place where replies, errors and progress become output. */
final class Printer implements PeerCaller.Audience {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String RED = "\033[31m";
  private static final String BOLD = "\033[1m";
  private static final String PLAIN = "\033[0m";

  /** Short enough not to wrap, since only one line is erased. */
  private static final int STATUS_COLUMNS = 78;

  private final Terminal terminal;
  private boolean statusIsShown;

  Printer(Terminal terminal) {
    this.terminal = terminal;
  }

  void reply(Reply reply, boolean asJson) {
    String text = reply.text();
    print(inert(asJson || text == null ? json(reply.value()) : text));
  }

  void help(String text) {
    print(hasColour() ? text.replaceAll("(?m)^\\w.*:$", BOLD + "$0" + PLAIN) : text);
  }

  void failure(Failure failure) {
    String text = inert(json(Fields.of("error", failure.toFields())));
    print(hasColour() ? RED + text + PLAIN : text);
  }

  @Override
  public void emit(Object line) {
    print(inert(Json.write(line)));
  }

  @Override
  public synchronized void status(String message) {
    if (terminal.showsErr() && takesEscapes()) {
      String line = inert(message.replaceAll("\\s", " "));
      terminal.err(ERASE_LINE + line.substring(0, Math.min(line.length(), STATUS_COLUMNS)));
      statusIsShown = true;
    }
  }

  @Override
  public synchronized void warn(String message) {
    eraseStatus();
    terminal.err(inert(message) + "\n");
  }

  /**
   * Spells out the characters that a terminal would obey, in a way that leaves JSON meaning the
   * same. This holds for a pipe too, which often ends at a terminal.
   */
  static String inert(String text) {
    StringBuilder safe = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && c != '\n' && c != '\t' && !text.startsWith("\r\n", i)) {
        safe.append(text, copied, i).append("\\u").append(HexFormat.of().toHexDigits(c));
        copied = i + 1;
      }
    }
    return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
  }

  private void eraseStatus() {
    if (statusIsShown) {
      terminal.err(ERASE_LINE);
      statusIsShown = false;
    }
  }

  private synchronized void print(String text) {
    eraseStatus();
    if (!text.isEmpty()) {
      terminal.out(text.endsWith("\n") ? text : text + "\n");
    }
  }

  private String json(Object value) {
    if (!terminal.showsOut()) {
      return Json.write(value);
    }
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    DefaultPrettyPrinter indented =
        new DefaultPrettyPrinter(separators)
            .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
    try {
      return Json.MAPPER.writer(indented).writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean hasColour() {
    return terminal.showsOut()
        && takesEscapes()
        && terminal.surroundings().variable("NO_COLOR").isEmpty();
  }

  private boolean takesEscapes() {
    return terminal
        .surroundings()
        .variable("TERM")
        .filter(term -> !term.equals("dumb"))
        .isPresent();
  }
}
