package opencli.installer.e2e.stage;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the commands of one session: the words after {@code opencli browser <session>}. */
public record Agent(Terminal terminal, String session) implements Commands, AutoCloseable {
  private static final Pattern REF = Pattern.compile("\\[(\\d+)]");

  public Agent withStdin(String text) {
    return new Agent(terminal.withStdin(text), session);
  }

  public Agent withVariable(String name, String value) {
    return new Agent(terminal.withVariable(name, value), session);
  }

  @Override
  public Running start(String... words) {
    return terminal.prefixed("browser", session).start(words);
  }

  /** Reads {@code state} and returns the first ref whose entry has this text. */
  public String ref(String name) {
    return refIn(ok("state"), name);
  }

  /** An entry runs from its ref to the next ref or the end of the line. */
  public static String refIn(String state, String name) {
    return state
        .lines()
        .flatMap(line -> Stream.of(line.split("(?=\\[\\d+])", -1)))
        .filter(entry -> entry.contains(name))
        .flatMap(entry -> REF.matcher(entry).results())
        .map(match -> match.group(1))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No ref for " + name + " in:\n" + state));
  }

  @Override
  public void close() {
    run("close");
  }
}
