package opencli.host.snapshot;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.tab.TabPart;

/** What {@code state} last showed of a tab, for {@code --diff}. Only like views are compared. */
final class LastStates implements TabPart {
  private static final int MAX_VIEWS = 6;

  record Shown(String document, List<String> lines) {}

  private final Map<Object, Shown> byView = new LinkedHashMap<>();

  /** Returns what it replaces. */
  synchronized Optional<Shown> replace(Object view, Shown now) {
    Optional<Shown> before = Optional.ofNullable(byView.remove(view));
    byView.put(view, now);
    if (byView.size() > MAX_VIEWS) {
      byView.remove(byView.keySet().iterator().next());
    }
    return before;
  }
}
