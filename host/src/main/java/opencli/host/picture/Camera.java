package opencli.host.picture;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import opencli.host.cdp.CdpMethod;
import opencli.host.failure.Failure;
import opencli.host.geometry.Box;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.snapshot.Mark;
import opencli.host.snapshot.PageFacts;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;

/** Takes a picture of a tab, wherever the tab is. */
final class Camera {
  private static final CdpMethod<Captured> CAPTURE =
      new CdpMethod<>("Page.captureScreenshot", Captured.class);
  private static final CdpMethod<Nothing> HIDE_BARS = CdpMethod.of("Emulation.setScrollbarsHidden");

  /** The longest side, in device pixels, that Chrome can draw on every graphics card. */
  static final int MAX_SIDE = 16_384;

  private static final int MAX_PIXELS = 48_000_000;
  private static final int QUALITY = 85;

  private record Captured(String data) {}

  /**
   * @param data in base64
   * @param cut whether what was asked for is larger than a picture can be
   */
  record Picture(String data, List<Mark> marks, boolean cut) {}

  private final Progress progress;
  private final Tab tab;
  private final String format;
  private final boolean annotate;

  Camera(Progress progress, Tab tab, String format, boolean annotate) {
    this.progress = progress;
    this.tab = tab;
    this.format = format;
    this.annotate = annotate;
  }

  Picture viewport() {
    if (!annotate) {
      return new Picture(capture(new Fields()), List.of(), false);
    }
    PageFacts page = PageFacts.read(progress, tab);
    return take(new Box(0, 0, page.width(), page.height()), new Fields(), false);
  }

  Picture fullPage() {
    return beyondViewport(Layout::document);
  }

  Picture element(Target target) {
    try (Exposure exposure = new Exposure(progress, tab)) {
      Located<Box> found = exposure.of(target);
      Layout layout = Layout.read(progress, tab);
      Box box = found.value().within(layout.document());
      if (box.isEmpty()) {
        throw new Failure(PageError.NOT_VISIBLE, "The element lies outside the page.");
      }
      Box inView = box.within(layout.viewport());
      if (inView.width() >= box.width() - 1 && inView.height() >= box.height() - 1) {
        return take(inView, Fields.of("clip", layout.clip(inView)), false);
      }
      return beyondViewport(
          now -> exposure.of(Target.of(found.ref()).forReading()).value().within(now.document()));
    }
  }

  /** Chrome drops the scroll bars for such a picture, which moves the layout, so they go first. */
  private Picture beyondViewport(Function<Layout, Box> measure) {
    try (Subscription barless = () -> tab.root().send(HIDE_BARS, Map.of("hidden", false))) {
      tab.root().send(HIDE_BARS, Map.of("hidden", true));
      Layout layout = Layout.read(progress, tab);
      Box wanted = measure.apply(layout);
      double ratio = layout.devicePixelRatio();
      double width = Math.min(wanted.width(), MAX_SIDE / ratio);
      double height =
          Math.min(wanted.height(), Math.min(MAX_SIDE, MAX_PIXELS / (width * ratio)) / ratio);
      Box box = new Box(0, 0, width, height).moved(wanted.left(), wanted.top());
      return take(
          box,
          Fields.of("clip", layout.clip(box)).and("captureBeyondViewport", true),
          width < wanted.width() || height < wanted.height());
    }
  }

  private Picture take(Box shown, Fields options, boolean cut) {
    if (!annotate) {
      return new Picture(capture(options), List.of(), cut);
    }
    List<Mark> marks = Mark.allIn(progress, tab, shown);
    byte[] drawn =
        Annotator.draw(Base64.getDecoder().decode(capture(options)), format, shown, marks);
    return new Picture(Base64.getEncoder().encodeToString(drawn), marks, cut);
  }

  private String capture(Fields options) {
    options
        .and("format", format)
        .and("optimizeForSpeed", true)
        .and("quality", format.equals("png") ? null : QUALITY);
    return Attempt.repeat(
        progress,
        () ->
            Page.of(tab)
                .attempt(
                    progress,
                    () -> {
                      progress.step("waiting for the page to be drawn");
                      return Attempt.done(tab.call(progress, CAPTURE, options).data());
                    }));
  }
}
