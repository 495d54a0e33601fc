package opencli.host.extract;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.redaction.Redaction;
import opencli.host.snapshot.PageText;
import opencli.host.tab.Frame;
import opencli.host.tab.PageEvents;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** Converts a tab to Markdown, and keeps the latest result for the chunks that follow. */
final class Conversions implements TabPart {
  private static final PageFunction<Converted> TO_MARKDOWN =
      new PageFunction<>("toMarkdown", Converted.class);

  /** The page bundle puts a frame's id between two of these, where that frame's text belongs. */
  private static final Splitter FRAME_MARKS = Splitter.on('\0');

  record Part(@Nullable String selector, @Nullable String frame) {}

  /**
   * @param unreadFrames how many frames did not answer
   */
  record Converted(String url, String title, String markdown, int unreadFrames) {}

  private record Kept(Part part, boolean revealed, Converted converted) {}

  private final Tab tab;
  private volatile @Nullable Kept latest;

  Conversions(Tab tab) {
    this.tab = tab;
    tab.on(
        PageEvents.NAVIGATED,
        (session, event) -> {
          if (event.frame().parentId() == null) {
            latest = null;
          }
        });
  }

  /** The tab may be on another page by the time that the debugger is back. */
  @Override
  public void detached() {
    latest = null;
  }

  Optional<Converted> kept(Part part, boolean revealed) {
    return Optional.ofNullable(latest)
        .filter(kept -> kept.part().equals(part) && kept.revealed() == revealed)
        .map(Kept::converted);
  }

  Converted convert(Progress progress, Part part, boolean revealed) {
    Progress ready = progress.phase(Targets.READY);
    Converted raw =
        Attempt.repeat(ready, () -> Page.of(tab).attempt(ready, () -> attempt(progress, part)));
    // Masked as a whole, since a chunk may end in the middle of a URL.
    String visible = PageText.visible(raw.markdown());
    String markdown = revealed ? visible : Redaction.urls(visible);
    Converted converted = new Converted(raw.url(), raw.title(), markdown, raw.unreadFrames());
    latest = new Kept(part, revealed, converted);
    return converted;
  }

  private Attempt<Converted> attempt(Progress progress, Part part) {
    List<Frame> frames = tab.frames().all(progress);
    Attempt<Frame> root =
        part.frame() == null
            ? Attempt.done(frames.get(0))
            : Targets.frame(progress, tab, part.frame());
    return root.then(
        frame -> {
          Nodes.adoptFrames(progress, Page.of(tab), frame, frames);
          return Page.of(tab)
              .once(progress, frame, TO_MARKDOWN, part)
              .then(own -> Attempt.done(withFrames(progress, frames, own)));
        });
  }

  private Converted withFrames(Progress progress, List<Frame> frames, Converted own) {
    List<String> pieces = new ArrayList<>(FRAME_MARKS.splitToList(own.markdown()));
    List<Frame> shown = frames.stream().filter(frame -> pieces.contains(frame.id())).toList();
    Map<String, Converted> inner = new HashMap<>();
    shown.forEach(frame -> Nodes.adoptFrames(progress, Page.of(tab), frame, frames));
    Page.of(tab)
        .inEach(progress, shown, TO_MARKDOWN, Map.of())
        .forEach(
            (frame, converted) -> inner.put(frame.id(), withFrames(progress, frames, converted)));
    int unread = 0;
    for (int i = 1; i < pieces.size(); i += 2) {
      Converted frame = inner.get(pieces.get(i));
      unread += frame == null ? 1 : frame.unreadFrames();
      pieces.set(i, frame == null ? "" : frame.markdown());
    }
    String markdown =
        pieces.stream()
            .map(String::strip)
            .filter(piece -> !piece.isEmpty())
            .collect(Collectors.joining("\n\n"));
    return new Converted(own.url(), own.title(), markdown, unread);
  }
}
