package opencli.host.failure;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells a command line so that a POSIX shell runs it as printed. */
public final class Hint {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Hint() {}

  public static String opencli(String... words) {
    return "opencli " + join(List.of(words));
  }

  public static String browser(String session, String... words) {
    return opencli("browser", session) + " " + join(List.of(words));
  }

  public static String join(List<String> words) {
    return words.stream().map(Hint::quote).collect(Collectors.joining(" "));
  }

  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
