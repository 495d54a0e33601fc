package opencli.host.picture;

import java.util.Map;
import opencli.host.cdp.CdpMethod;
import opencli.host.geometry.Box;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;

/** The main frame's sizes and scroll position, in CSS pixels. */
record Layout(
    Viewport cssVisualViewport,
    Corner cssLayoutViewport,
    Content cssContentSize,
    Content contentSize) {
  private static final CdpMethod<Layout> READ =
      new CdpMethod<>("Page.getLayoutMetrics", Layout.class);

  record Viewport(
      double offsetX, double pageY, double clientWidth, double clientHeight, double zoom) {}

  record Corner(double pageX) {}

  record Content(double width, double height) {}

  static Layout read(Progress progress, Tab tab) {
    return tab.call(progress, READ, Map.of());
  }

  /** The browser's zoom. */
  double zoom() {
    return cssVisualViewport.zoom() > 0 ? cssVisualViewport.zoom() : 1;
  }

  double devicePixelRatio() {
    return Math.max(1, contentSize.width() / Math.max(1, cssContentSize.width()));
  }

  /** From the document's left edge. The visual viewport's own counts from the right in Arabic. */
  private double pageX() {
    return cssLayoutViewport.pageX() + cssVisualViewport.offsetX();
  }

  /** Without its scroll bars. */
  Box viewport() {
    return new Box(0, 0, cssVisualViewport.clientWidth(), cssVisualViewport.clientHeight());
  }

  boolean shows(Box box) {
    Box inView = box.within(viewport());
    return inView.width() >= box.width() - 1 && inView.height() >= box.height() - 1;
  }

  /** The whole document, from the viewport's corner. */
  Box document() {
    return new Box(0, 0, cssContentSize.width(), cssContentSize.height())
        .moved(-pageX(), -cssVisualViewport.pageY());
  }

  /** A box of the viewport, as the protocol wants a screenshot's clip. */
  Map<String, Double> clip(Box box) {
    Box onPage = box.moved(pageX(), cssVisualViewport.pageY());
    return Map.of(
        "x",
        onPage.left() * zoom(),
        "y",
        onPage.top() * zoom(),
        "width",
        Math.max(1, box.width() * zoom()),
        "height",
        Math.max(1, box.height() * zoom()),
        "scale",
        1.0);
  }
}
