package opencli.host.batch;

import java.util.regex.Pattern;

/** The syntax of <code>{name}</code> in a workflow's steps. */
public final class Placeholders {
  public static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_-]{0,63}+";

  /**
   * Group 1 is the inside of an escaped one. Otherwise 2 is the name, and 3 is set if it is raw.
   */
  public static final Pattern ANY =
      Pattern.compile("\\{\\{(" + NAME + "(?::raw)?)}}|\\{(" + NAME + ")(:raw)?}");

  private static final Pattern PLAIN = Pattern.compile("\\{" + NAME + "(?::raw)?}");

  private Placeholders() {}

  /** Text that stays as it is when the placeholders are filled. */
  public static String literal(String text) {
    return PLAIN.matcher(text).replaceAll("{$0}");
  }
}
