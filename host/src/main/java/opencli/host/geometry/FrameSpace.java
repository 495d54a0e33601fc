package opencli.host.geometry;

import static java.util.Objects.requireNonNull;

import java.awt.geom.AffineTransform;
import java.util.List;
import java.util.Map;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.ChromeError;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;

/** Where a frame lies in the tab. */
public final class FrameSpace {
  private static final PageFunction<double[]> IN_PARENT =
      new PageFunction<>("frameSpace", double[].class);

  private FrameSpace() {}

  /** Takes points of the frame's viewport to the tab's. */
  public static AffineTransform toTab(Progress progress, Tab tab, Frame frame) {
    AffineTransform total = new AffineTransform();
    for (Frame inner = frame; !inner.isMain(); ) {
      Frame outer = parentOf(progress, tab, inner);
      total.preConcatenate(
          new AffineTransform(
              Page.of(tab)
                  .once(progress, outer, IN_PARENT, Map.of("frameId", inner.id()))
                  .orThrow()));
      inner = outer;
    }
    return total;
  }

  /** The frame around this one, whose bundle then knows the element that holds it. */
  public static Frame parentOf(Progress progress, Tab tab, Frame child) {
    Frame parent =
        tab.frames()
            .find(progress, requireNonNull(child.parentId()))
            .orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
    Nodes.adoptFrames(progress, Page.of(tab), parent, List.of(child));
    return parent;
  }
}
