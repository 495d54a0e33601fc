package opencli.host.picture;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import opencli.host.failure.Failure;
import opencli.host.geometry.Box;
import opencli.host.geometry.FrameSpace;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.Targets;

/** Scrolls for the sake of a picture, and scrolls back when it is closed. */
final class Exposure implements AutoCloseable {
  private static final PageFunction<Exposed> EXPOSE = new PageFunction<>("expose", Exposed.class);
  private static final PageFunction<Exposed> EXPOSE_THROUGH =
      new PageFunction<>("exposeThrough", Exposed.class);
  private static final PageFunction<Nothing> RESTORE =
      new PageFunction<>("restoreScroll", Nothing.class);
  private static final PageFunction<Nothing> KEEP = new PageFunction<>("keepScroll", Nothing.class);

  private record Exposed(Box box, boolean cut) {}

  private final Progress progress;
  private final Tab tab;
  private final Set<Frame> scrolled = new HashSet<>();
  private boolean cut;

  Exposure(Progress progress, Tab tab) {
    this.progress = progress;
    this.tab = tab;
  }

  /** Brings the element into view through all its frames. Its box is in the tab's viewport. */
  Located<Box> of(Target target) {
    Located<Exposed> found = Targets.call(progress, tab, target, EXPOSE, Map.of());
    Box box = found.value().box();
    cut = found.value().cut();
    Frame frame = found.frame();
    scrolled.add(frame);
    while (!frame.isMain()) {
      Frame parent = FrameSpace.parentOf(progress, tab, frame);
      scrolled.add(parent);
      Exposed outer =
          Page.of(tab)
              .once(progress, parent, EXPOSE_THROUGH, Map.of("frameId", frame.id(), "box", box))
              .orThrow();
      box = outer.box();
      cut |= outer.cut();
      frame = parent;
    }
    if (box.isEmpty()) {
      throw new Failure(
          PageError.NOT_VISIBLE, "The element is clipped away by a box or frame around it.");
    }
    return found.with(box);
  }

  /** Whether a box or frame around the element shows only a part of it. */
  boolean isCut() {
    return cut;
  }

  /** Leaves everything where it is now. */
  void keep() {
    scrolled.forEach(frame -> Page.of(tab).tell(frame, KEEP, Map.of()));
    scrolled.clear();
  }

  @Override
  public void close() {
    scrolled.forEach(frame -> Page.of(tab).tell(frame, RESTORE, Map.of()));
  }
}
