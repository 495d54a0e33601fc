package opencli.host.target;

import java.util.Collection;

/**
 * How many elements a target matches.
 *
 * @param parsed false while the document is still arriving, when "none" proves nothing
 */
public record Tally(int count, int visible, boolean parsed) {
  public static Tally sum(Collection<Tally> frames) {
    return frames.stream()
        .reduce(
            new Tally(0, 0, true),
            (a, b) -> new Tally(a.count + b.count, a.visible + b.visible, a.parsed && b.parsed));
  }

  public boolean isGone() {
    return parsed && visible == 0;
  }
}
