package opencli.host.snapshot;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.page.ListenerScan;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.ChromeError;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.snapshot.Outline.FrameSlot;
import opencli.host.snapshot.Outline.Line;
import opencli.host.snapshot.Outline.Omitted;
import opencli.host.snapshot.Outline.Part;
import opencli.host.snapshot.Outline.Request;
import opencli.host.tab.Frame;
import opencli.host.tab.Frames;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** Walks a tab's frames, one level at a time, and puts each frame's lines in its place. */
final class DomReader {
  private static final PageFunction<Outline> WHOLE = new PageFunction<>("outline", Outline.class);
  private static final PageFunction<Outline> WITHIN =
      new PageFunction<>("outlineWithin", Outline.class);
  private static final List<String> WORST_SCAN_FIRST =
      List.of("error", "truncated", "ok", "skipped");
  private static final int MAX_LISTED = 10;

  private record Asked(Frame frame, Request request) {}

  private final Progress progress;
  private final Tab tab;
  private final Page page;
  private final List<Frame> frames;
  private final List<Frame> allowed;
  private final ListenerScan.Round listeners;
  private final Map<String, Outline> outlines = new LinkedHashMap<>();

  private DomReader(Progress progress, Tab tab) {
    this.progress = progress;
    this.tab = tab;
    page = Page.of(tab);
    frames = tab.frames().unrestricted(progress);
    allowed = tab.frames().all(progress);
    listeners = tab.part(ListenerScan.class).start(frames);
  }

  static Snapshot read(Progress progress, Tab tab, Request request, Optional<Target> scope) {
    // The scope is found first, since its frame must be prepared before the walk.
    Optional<Located<Nothing>> root =
        scope.map(target -> Targets.locate(progress, tab, target.forReading()));
    return Attempt.repeat(
        progress,
        () ->
            Page.of(tab).attempt(progress, () -> new DomReader(progress, tab).read(request, root)));
  }

  private Attempt<Snapshot> read(Request request, Optional<Located<Nothing>> root) {
    Frame top = root.map(Located::frame).orElse(frames.get(0));
    Supplier<Attempt<Outline>> walk =
        () ->
            root.isEmpty()
                ? page.once(progress, top, WHOLE, request)
                : Targets.once(
                        progress, tab, Target.of(root.get().ref()).forReading(), WITHIN, request)
                    .then(found -> Attempt.done(found.value()));
    return walkTop(top, walk)
        .then(
            outline -> {
              outlines.put(top.id(), outline);
              for (List<Asked> level = childrenOf(outline, request); !level.isEmpty(); ) {
                level = walkLevel(level);
              }
              List<Line> lines = new ArrayList<>();
              splice(outline, 0, lines);
              PageFacts facts = top.isMain() ? outline.page() : PageFacts.read(progress, tab);
              return Attempt.done(
                  new Snapshot(
                      facts,
                      lines,
                      omitted(),
                      outlines.values().stream().mapToInt(each -> each.slots().size()).sum(),
                      scans()));
            });
  }

  /** A document that was scanned before seldom has new listeners, so its walk does not wait. */
  private Attempt<Outline> walkTop(Frame top, Supplier<Attempt<Outline>> walk) {
    boolean familiar = listeners.isFamiliar(top);
    var unused = listeners.ask(top);
    Nodes.adoptFrames(progress, page, top, frames);
    if (!familiar) {
      listeners.showNew(progress, top);
      return walk.get();
    }
    Attempt<Outline> first = walk.get();
    return listeners.showNew(progress, top) ? walk.get() : first;
  }

  /** Returns the next level. A frame that does not even list its listeners is taken to be stuck. */
  private List<Asked> walkLevel(List<Asked> level) {
    List<CompletableFuture<?>> probes =
        level.stream().<CompletableFuture<?>>map(each -> listeners.ask(each.frame())).toList();
    var unused =
        tab.happens(
            progress.atMost(Frames.PATIENCE),
            CompletableFuture.allOf(probes.toArray(CompletableFuture[]::new)));
    Progress patience = progress.atMost(progress.remaining().dividedBy(2));
    Map<Asked, Page.Pending<Outline>> calls = new LinkedHashMap<>();
    for (int i = 0; i < level.size(); i++) {
      Asked asked = level.get(i);
      if (probes.get(i).isDone()) {
        unlessUnreachable(
            () -> {
              listeners.showNew(patience, asked.frame());
              Nodes.adoptFrames(patience, page, asked.frame(), frames);
              calls.put(asked, page.start(patience, asked.frame(), WHOLE, asked.request()));
            });
      }
    }
    List<Asked> next = new ArrayList<>();
    calls.forEach(
        (asked, call) ->
            unlessUnreachable(
                () -> {
                  Outline outline = call.finish(patience).orThrow();
                  // A new frame of another site has no size yet, and so would seem empty.
                  if (outline.page().width() > 0) {
                    outlines.put(asked.frame().id(), outline);
                    next.addAll(childrenOf(outline, asked.request()));
                  }
                }));
    return next;
  }

  /** What the parent did not spend goes to its frames, by their size. */
  private List<Asked> childrenOf(Outline parent, Request request) {
    List<FrameSlot> slots = parent.slots();
    double spare = Math.max(0, request.budget() - parent.spent());
    double area = slots.stream().mapToDouble(FrameSlot::area).sum();
    return slots.stream()
        .flatMap(
            slot ->
                allowed.stream()
                    .filter(frame -> frame.id().equals(slot.id()))
                    .map(
                        frame ->
                            new Asked(
                                frame,
                                request.forFrame(
                                    slot.allowance() + (int) (spare * slot.area() / area), slot))))
        .toList();
  }

  private void splice(Outline outline, int depth, List<Line> into) {
    for (Line line : outline.lines()) {
      Part head = line.parts().get(0);
      if (head.frame() == null) {
        into.add(line.indented(depth));
        continue;
      }
      Outline inner = outlines.get(head.frame().id());
      into.add(Line.of(depth + line.depth(), frameHead(head, outline.page().url(), inner != null)));
      if (inner != null) {
        splice(inner, depth + line.depth() + 1, into);
      }
    }
  }

  private Part frameHead(Part head, String parentUrl, boolean read) {
    String id = requireNonNull(head.frame()).id();
    Optional<Frame> frame = allowed.stream().filter(each -> each.id().equals(id)).findFirst();
    List<String> states = new ArrayList<>();
    frame.ifPresent(known -> states.add("[F" + (allowed.indexOf(known) - 1) + "]"));
    if (!read) {
      states.add(
          id != null && frame.isEmpty()
              ? "(not read: barred by the owner's policy)"
              : "(not read: it is stuck or has not loaded)");
    }
    Map<String, String> details =
        frame
            .map(Frame::url)
            .filter(
                url ->
                    url.startsWith("http") && !(read && originOf(url).equals(originOf(parentUrl))))
            .map(url -> Map.of("src", Ascii.truncate(url.replaceFirst("(?s)[?#].*", ""), 100, "…")))
            .orElse(Objects.requireNonNullElse(head.details(), Map.of()));
    return Part.of(head.ref(), head.role(), head.name(), details, states);
  }

  private @Nullable Omitted omitted() {
    List<Omitted> all =
        outlines.values().stream().map(Outline::omitted).filter(Objects::nonNull).toList();
    return all.isEmpty()
        ? null
        : new Omitted(
            all.stream().mapToInt(Omitted::controls).sum(),
            all.stream().flatMap(each -> each.nearest().stream()).limit(MAX_LISTED).toList());
  }

  private Map<String, String> scans() {
    Map<String, String> scans = new LinkedHashMap<>();
    scans.put(
        "hover_scan",
        outlines.values().stream()
            .map(Outline::hoverScan)
            .min(Comparator.comparingInt(WORST_SCAN_FIRST::indexOf))
            .orElseThrow());
    if (listeners.isTruncated()) {
      scans.put("listener_scan", "truncated");
    }
    return scans;
  }

  private static String originOf(String url) {
    return url.replaceFirst("(?s)^(\\w+://[^/]*).*", "$1");
  }

  private static void unlessUnreachable(Runnable step) {
    try {
      step.run();
    } catch (Failure failure) {
      // The frame's line says that it was not read.
      if (!failure.is(ChromeError.TARGET_NAVIGATED) && !failure.is(CommonError.TIMEOUT)) {
        throw failure;
      }
    }
  }
}
