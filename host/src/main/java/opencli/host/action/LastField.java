package opencli.host.action;

import java.util.Map;
import opencli.host.failure.Failure;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import opencli.host.target.Target;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** The field that the last action put text in, where the caller takes the focus to be. */
final class LastField implements TabPart {
  private static final PageFunction<Nothing> REQUIRE_FOCUS =
      new PageFunction<>("requireFocus", Nothing.class);

  private volatile @Nullable Ref field;

  static LastField of(Tab tab) {
    return tab.part(LastField.class);
  }

  void set(@Nullable Ref filled) {
    field = filled;
  }

  /** Fails if the page has since put the focus elsewhere. */
  void requireFocus(Progress progress, Tab tab) {
    Ref filled = field;
    if (filled == null) {
      return;
    }
    try {
      var unused =
          Targets.once(progress, tab, Target.of(filled).forReading(), REQUIRE_FOCUS, Map.of());
    } catch (Failure failure) {
      // A field that has gone, as a one-time code's does, says nothing about the focus.
      if (!failure.is(PageError.NOT_FOUND) && !failure.is(PageError.STALE_REF)) {
        throw failure;
      }
    }
  }
}
