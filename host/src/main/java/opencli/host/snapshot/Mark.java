package opencli.host.snapshot;

import static java.util.Objects.requireNonNull;

import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.geometry.Box;
import opencli.host.geometry.FrameSpace;
import opencli.host.page.Ref;
import opencli.host.progress.Progress;
import opencli.host.snapshot.Outline.Line;
import opencli.host.snapshot.Outline.Part;
import opencli.host.snapshot.Outline.Request;
import opencli.host.tab.Tab;

/**
 * A control's ref, and where it lies in the tab's viewport.
 *
 * @param line the control as {@code state} writes it
 */
public record Mark(int ref, Box box, String line) {
  /** Enough for a screen that is all controls. */
  private static final int BUDGET_PER_SCREEN = 40_000;

  private static final int SCREEN_HEIGHT = 1000;

  /** The controls in a part of the viewport or beyond it, in all frames. */
  public static List<Mark> allIn(Progress progress, Tab tab, Box area) {
    int budget = BUDGET_PER_SCREEN * (int) Math.ceil(area.height() / SCREEN_HEIGHT);
    Snapshot snapshot =
        DomReader.read(
            progress, tab, new Request(budget, 60, true, false, true, area), Optional.empty());
    Map<String, Optional<AffineTransform>> spaces = new HashMap<>();
    List<Mark> marks = new ArrayList<>();
    for (Part part : snapshot.parts().filter(each -> each.box() != null).toList()) {
      Ref ref = requireNonNull(part.ref());
      String line =
          StateText.line(Line.of(0, Part.of(ref, part.role(), part.name(), Map.of(), List.of())));
      spaces
          .computeIfAbsent(
              ref.frameId(),
              id ->
                  tab.frames()
                      .find(progress, id)
                      .map(frame -> FrameSpace.toTab(progress, tab, frame)))
          .map(space -> requireNonNull(part.box()).through(space).within(area))
          .filter(box -> !box.isEmpty())
          .ifPresent(box -> marks.add(new Mark(ref.number(), box, line)));
    }
    return marks;
  }
}
