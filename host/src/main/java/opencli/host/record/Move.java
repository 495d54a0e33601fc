package opencli.host.record;

import java.util.Set;
import opencli.host.command.Args;
import opencli.host.sitemap.Address;
import org.jspecify.annotations.Nullable;

/** One recorded command, with the values that were used unless secret, and what followed it. */
final class Move {
  private static final Set<String> ENTRIES = Set.of("fill", "type", "select");

  final String command;
  final Args args;
  final @Nullable Control control;

  /** Where it led. */
  volatile @Nullable Address arrival;

  /** What the page then said, and whether in a live region. */
  volatile String message = "";

  volatile boolean announced;

  Move(String command, Args args, @Nullable Control control) {
    this.command = command;
    this.args = args;
    this.control = control;
  }

  boolean isOn(Control other) {
    return control != null && control.ref().equals(other.ref());
  }

  boolean entersValue() {
    return ENTRIES.contains(command);
  }

  /**
   * Whether it makes the move before it needless: more typing, or the click that gave the focus.
   */
  boolean replaces(Move earlier) {
    boolean same = control != null && earlier.isOn(control);
    boolean isClick = earlier.command.equals("click");
    return same
        && (entersValue()
            ? earlier.entersValue() || isClick
            : command.equals("dblclick") && isClick);
  }
}
