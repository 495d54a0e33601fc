package opencli.host.picture;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import opencli.host.cdp.CdpMethod;
import opencli.host.emulate.Overrides;
import opencli.host.geometry.Box;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.snapshot.PageFacts;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Gives the viewport another size until it is closed. */
final class Resize implements AutoCloseable {
  private static final CdpMethod<Nothing> SET = CdpMethod.of("Emulation.setDeviceMetricsOverride");

  private static final CdpMethod<Nothing> HIDE_BARS = CdpMethod.of("Emulation.setScrollbarsHidden");
  private static final PageFunction<Nothing> REMEMBER =
      new PageFunction<>("rememberScroll", Nothing.class);
  private static final PageFunction<Nothing> AWAIT_SIZE =
      new PageFunction<>("awaitSize", Nothing.class);
  private static final PageFunction<Nothing> RESTORE =
      new PageFunction<>("restoreScroll", Nothing.class);
  private static final Duration TO_UNDO = Duration.ofSeconds(3);

  /** A larger difference comes from pinch zoom. */
  private static final int WIDEST_BAR = 64;

  private record Size(long width, long height) {}

  private final Progress progress;
  private final Tab tab;
  private @Nullable Size before;

  Resize(Progress progress, Tab tab) {
    this.progress = progress;
    this.tab = tab;
  }

  /** A side that is not given stays as it is. */
  void to(Optional<Integer> width, Optional<Integer> height) {
    if (width.isEmpty() && height.isEmpty()) {
      return;
    }
    PageFacts page = PageFacts.read(progress, tab);
    Size wanted = new Size(width.orElse(page.width()), height.orElse(page.height()));
    double zoom = Layout.read(progress, tab).zoom();
    if (before == null) {
      Page.of(tab).call(progress, REMEMBER, Map.of());
      before = new Size(page.width(), page.height());
    }
    tab.call(
        progress,
        SET,
        Map.of(
            "width",
            Math.round(wanted.width() * zoom),
            "height",
            Math.round(wanted.height() * zoom),
            "deviceScaleFactor",
            0,
            "mobile",
            false));
    Page.of(tab).call(progress, AWAIT_SIZE, wanted);
  }

  /**
   * For a picture beyond the viewport Chrome drops the scroll bars, which widens the layout, and
   * brings them back only at the next resize. A viewport narrower by the bars cures both.
   */
  void dropScrollBars() {
    Box inside = Layout.read(progress, tab).viewport();
    PageFacts page = PageFacts.read(progress, tab);
    double bar = Math.max(page.width() - inside.width(), page.height() - inside.height());
    if (bar > 1 && bar <= WIDEST_BAR) {
      tab.root().send(HIDE_BARS, Map.of("hidden", true));
      to(
          Optional.of((int) Math.round(inside.width())),
          Optional.of((int) Math.round(inside.height())));
    }
  }

  @Override
  public void close() {
    if (before != null) {
      tab.root().send(HIDE_BARS, Map.of("hidden", false));
      Overrides.of(tab).restoreViewport();
      // The command's own deadline may be what ended it.
      Progress undoing = Progress.unattended(TO_UNDO);
      Size size = before;
      before = null;
      Page.of(tab).call(undoing, AWAIT_SIZE, size);
      Page.of(tab).call(undoing, RESTORE, Map.of());
    }
  }
}
