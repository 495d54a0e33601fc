package opencli.host.tab;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A tab as the browser lists it.
 *
 * @param targetId the DevTools id, which is the tab id that users see
 * @param front whether it is the active tab of the window that was focused last
 * @param missingSize what its viewport should be, if Chrome has never shown it and so gave it none
 */
public record TabInfo(
    int id,
    String targetId,
    String url,
    String title,
    boolean active,
    boolean front,
    boolean discarded,
    boolean loading,
    @Nullable Size missingSize) {
  /** In CSS pixels. */
  public record Size(int width, int height) {}

  private static final Pattern DRIVABLE =
      Pattern.compile("(https?:|data:|blob:|about:blank).*", Pattern.DOTALL);

  /** False for the browser's own pages, extensions' pages (ours too) and local files. */
  public boolean isDrivable() {
    return isDrivable(url);
  }

  public static boolean isDrivable(String url) {
    return DRIVABLE.matcher(url).matches() && !url.startsWith("blob:chrome");
  }

  public TabInfo originOnly() {
    return new TabInfo(
        id,
        targetId,
        url.replaceFirst("(?s)^(\\w+:(//[^/?#]*)?).*", "$1"),
        "",
        active,
        front,
        discarded,
        loading,
        missingSize);
  }
}
