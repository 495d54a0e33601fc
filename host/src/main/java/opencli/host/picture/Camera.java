package opencli.host.picture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import opencli.host.cdp.CdpMethod;
import opencli.host.failure.Failure;
import opencli.host.geometry.Box;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.snapshot.Mark;
import opencli.host.snapshot.PageFacts;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;

/** Takes a picture of a tab, wherever the tab is. */
final class Camera implements AutoCloseable {
  private static final CdpMethod<Captured> CAPTURE =
      new CdpMethod<>("Page.captureScreenshot", Captured.class);

  /** The longest side, in device pixels, that Chrome can draw on every graphics card. */
  private static final int MAX_SIDE = 16_384;

  private static final int MAX_PIXELS = 48_000_000;
  private static final int QUALITY = 85;
  private static final Duration USUAL_WAIT = Duration.ofMillis(250);

  private record Captured(String data) {}

  /**
   * @param data in base64
   * @param notes what is missing from it
   */
  record Picture(String data, List<Mark> marks, List<String> notes) {}

  private final Progress progress;
  private final Tab tab;
  private final BooleanSupplier isActive;
  private final Resize resize;
  private final String format;
  private final boolean annotate;
  private final List<String> notes = new ArrayList<>();

  /**
   * @param isActive whether the tab is in front in its window, which may still be minimized
   */
  Camera(Progress progress, Tab tab, BooleanSupplier isActive, String format, boolean annotate) {
    this.progress = progress;
    this.tab = tab;
    this.isActive = isActive;
    this.format = format;
    this.annotate = annotate;
    resize = new Resize(progress, tab);
  }

  void resize(Optional<Integer> width, Optional<Integer> height) {
    resize.to(width, height);
  }

  @Override
  public void close() {
    resize.close();
  }

  Picture viewport() {
    if (!annotate) {
      return new Picture(capture(new Fields()), List.of(), notes);
    }
    PageFacts page = PageFacts.read(progress, tab);
    return take(new Box(0, 0, page.width(), page.height()), new Fields());
  }

  Picture fullPage() {
    return beyondViewport(() -> Layout.read(progress, tab).document());
  }

  Picture element(Target target) {
    // The size comes back first, or the scroll positions would not fit.
    try (Exposure exposure = new Exposure(progress, tab);
        resize) {
      Located<Box> found = exposure.of(target);

      ForeignFrames.awaitPaint(progress, tab);
      Layout layout = Layout.read(progress, tab);
      Box box = found.value().within(layout.document());
      if (box.isEmpty()) {
        throw new Failure(PageError.NOT_VISIBLE, "The element lies outside the page.");
      }
      if (exposure.isCut()) {
        notes.add(
            "The element is larger than the box or frame around it, and only the part that shows there is in the picture.");
      }
      if (layout.shows(box)) {
        Box inView = box.within(layout.viewport());
        return take(inView, Fields.of("clip", layout.clip(inView)));
      }
      return beyondViewport(() -> exposure.of(Target.of(found.ref()).forReading()).value());
    }
  }

  private Picture beyondViewport(Supplier<Box> measure) {
    resize.dropScrollBars();
    if (ForeignFrames.of(progress, tab).outOfView() > 0 && !stretchViewport()) {
      notes.add("Frames of other sites that are out of view are blank; name one with --selector.");
    }
    Box measured = measure.get();
    Layout layout = Layout.read(progress, tab);
    Box wanted = measured.within(layout.document());
    double ratio = layout.devicePixelRatio();
    double width = Math.min(wanted.width(), MAX_SIDE / ratio);
    double height =
        Math.min(wanted.height(), Math.min(MAX_SIDE, MAX_PIXELS / (width * ratio)) / ratio);
    if (width < wanted.width() || height < wanted.height()) {
      notes.add(
          "The picture is cut to "
              + Math.round(width)
              + "x"
              + Math.round(height)
              + " of "
              + Math.round(wanted.width())
              + "x"
              + Math.round(wanted.height())
              + " pixels. Scroll for the rest, or name a part with --selector.");
    }
    Box box = new Box(0, 0, width, height).moved(wanted.left(), wanted.top());
    // Reaching beyond the viewport resizes it once more, which can blank frames of other sites.
    return take(
        box, Fields.of("clip", layout.clip(box)).flag("captureBeyondViewport", !layout.shows(box)));
  }

  /** Brings the whole page into view, unless the page grows with its viewport. */
  private boolean stretchViewport() {
    Layout before = Layout.read(progress, tab);
    int height = (int) Math.ceil(before.document().height());
    if (height * before.devicePixelRatio() > MAX_SIDE) {
      return false;
    }
    resize.to(Optional.empty(), Optional.of(height));
    if (Layout.read(progress, tab).document().height() > height + 1) {
      resize.to(Optional.empty(), Optional.of((int) before.viewport().height()));
      return false;
    }
    ForeignFrames.awaitPaint(progress, tab);
    return true;
  }

  private Picture take(Box shown, Fields options) {
    if (!annotate) {
      return new Picture(capture(options), List.of(), notes);
    }
    List<Mark> marks = Mark.allIn(progress, tab, shown);
    byte[] drawn =
        Annotator.draw(Base64.getDecoder().decode(capture(options)), format, shown, marks);
    return new Picture(Base64.getEncoder().encodeToString(drawn), marks, notes);
  }

  private String capture(Fields options) {
    options
        .and("format", format)
        .and("optimizeForSpeed", true)
        .and("quality", format.equals("png") ? null : QUALITY);
    return Attempt.repeat(
        progress, () -> Page.of(tab).attempt(progress, () -> Attempt.done(captureOnce(options))));
  }

  /** Keeping a tab painted slows the picture by a third, so one that is on screen goes without. */
  private String captureOnce(Fields options) {
    progress.step("waiting for the page to be drawn");
    CompletableFuture<Captured> picture = tab.root().send(CAPTURE, options);
    if (isActive.getAsBoolean() && tab.happens(progress.atMost(USUAL_WAIT), picture)) {
      return picture.join().data();
    }
    try (Subscription painting = tab.keepPainting()) {
      return tab.await(progress, picture).data();
    }
  }
}
