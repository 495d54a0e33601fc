package opencli.host.picture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;

/**
 * The page's frames, if any is of another site. Chrome paints such a frame only while it is in
 * view, and a picture of the tab does not wait for that.
 */
record ForeignFrames(List<String> inView, int outOfView) {
  private static final PageFunction<ForeignFrames> SURVEY =
      new PageFunction<>("surveyFrames", ForeignFrames.class);
  private static final PageFunction<Nothing> PAINTED =
      new PageFunction<>("awaitPaint", Nothing.class);
  private static final Duration PATIENCE = Duration.ofMillis(700);

  static ForeignFrames of(Progress progress, Tab tab) {
    if (tab.sessions().size() == 1) {
      return new ForeignFrames(List.of(), 0);
    }
    List<Frame> frames = tab.frames().all(progress);
    Nodes.adoptFrames(progress, Page.of(tab), frames.get(0), frames);
    return Page.of(tab)
        .call(progress, SURVEY, Map.of("frameIds", frames.stream().map(Frame::id).toList()));
  }

  static void awaitPaint(Progress progress, Tab tab) {
    Set<String> ids = new HashSet<>(of(progress, tab).inView());
    List<Frame> frames = new ArrayList<>();
    // Parents come first, so this takes in the frames inside those, at any depth.
    for (Frame frame : tab.frames().all(progress)) {
      if (ids.contains(frame.id()) || ids.contains(frame.parentId())) {
        ids.add(frame.id());
        frames.add(frame);
      }
    }
    var unused = Page.of(tab).inEach(progress.atMost(PATIENCE), frames, PAINTED, Map.of());
  }
}
