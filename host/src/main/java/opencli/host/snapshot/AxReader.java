package opencli.host.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.Evaluation;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.snapshot.AxTree.Entry;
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

/**
 * Reads Chrome's accessibility tree. The page bundle has the last word on each node, since that
 * tree holds text that nobody sees and the values of secret fields.
 */
final class AxReader {
  private static final CdpMethod<AxTree> TREE =
      new CdpMethod<>("Accessibility.getFullAXTree", AxTree.class);
  private static final PageFunction<Verdicts> JUDGE = new PageFunction<>("judgeAx", Verdicts.class);
  private static final PageFunction<Integer> COUNT =
      new PageFunction<>("countElements", Integer.class);

  /** Chrome builds the whole tree in one go, and the page stands still for some ten seconds. */
  private static final int MAX_ELEMENTS = 30_000;

  private static final int MAX_DEPTH = 20;
  private static final int BYTES_PER_LINE = 8;

  private record Claim(int node, @Nullable String text, boolean control) {}

  private record Verdicts(List<Verdict> verdicts) {}

  private record Verdict(
      boolean seen,
      @Nullable Ref ref,
      @Nullable String name,
      @Nullable Map<String, String> details,
      @Nullable String frameId) {}

  private final Progress progress;
  private final Tab tab;
  private final Page page;
  private final Request request;
  private final List<Frame> frames;
  private final List<Line> lines = new ArrayList<>();
  private int budget;
  private int framesShown;
  private boolean cut;

  private AxReader(Progress progress, Tab tab, Request request) {
    this.progress = progress;
    this.tab = tab;
    this.request = request;
    page = Page.of(tab);
    frames = tab.frames().all(progress);
    budget = request.budget();
  }

  static Snapshot read(Progress progress, Tab tab, Request request, Optional<Target> scope) {
    Optional<Located<Nothing>> root = scope.map(target -> Targets.locate(progress, tab, target));
    return Attempt.repeat(
        progress,
        () ->
            Page.of(tab)
                .attempt(
                    progress, () -> Attempt.done(new AxReader(progress, tab, request).read(root))));
  }

  private Snapshot read(Optional<Located<Nothing>> root) {
    Frame top = root.map(Located::frame).orElse(frames.get(0));
    add(
        top,
        root.map(found -> OptionalInt.of(Nodes.backendNodeId(progress, page, top, found.ref())))
            .orElse(OptionalInt.empty()),
        0);
    return new Snapshot(
        PageFacts.read(progress, tab),
        lines,
        cut ? new Omitted(0, List.of()) : null,
        framesShown,
        Map.of("source", "ax"));
  }

  private void add(Frame frame, OptionalInt from, int depth) {
    List<Entry> all =
        treeOf(frame).entries(from).stream()
            .filter(
                entry ->
                    !request.interactive()
                        || entry.node().isControl()
                        || entry.node().roleName().startsWith("Iframe"))
            .toList();
    List<Entry> entries = all.subList(0, affordable(all));
    List<Verdict> verdicts = judge(frame, entries);
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      int at = Math.min(MAX_DEPTH, depth + (request.interactive() ? 0 : entry.depth()));
      if (verdicts.get(i).seen() && entry.node().roleName().startsWith("Iframe")) {
        addFrame(verdicts.get(i).frameId(), at);
      } else if (verdicts.get(i).seen()) {
        lines.add(Line.of(at, partOf(entry.node(), verdicts.get(i))));
      }
    }
    if (entries.size() < all.size()) {
      lines.add(Line.of(depth, Part.remark("…" + (all.size() - entries.size()) + " more")));
      cut = true;
    }
  }

  private void addFrame(@Nullable String id, int depth) {
    framesShown++;
    Optional<Frame> frame = frames.stream().filter(each -> each.id().equals(id)).findFirst();
    if (frame.isEmpty()
        || !tab.happens(
            progress.atMost(Frames.PATIENCE),
            frame.get().session().send(Evaluation.EVALUATE, Map.of("expression", "0")))) {
      lines.add(
          Line.of(depth, Part.remark("frame (not read: it is stuck, barred or has not loaded)")));
      return;
    }
    lines.add(
        Line.of(
            depth,
            Part.remark(
                "frame " + PageText.quoted(Ascii.truncate(frame.get().url(), 200, "…")) + ":")));
    if (budget > 0) {
      add(frame.get(), OptionalInt.empty(), depth + 1);
    } else {
      lines.add(Line.of(depth + 1, Part.remark("…")));
      cut = true;
    }
  }

  private AxTree treeOf(Frame frame) {
    int elements = page.once(progress, frame, COUNT, Map.of()).orThrow();
    if (elements > MAX_ELEMENTS) {
      throw new Failure(
              CommonError.TOO_LARGE,
              "The page has "
                  + elements
                  + " elements, and --source ax takes "
                  + MAX_ELEMENTS
                  + " at most.")
          .hint(Hint.browser(tab.holder(), "state"));
    }
    return tab.await(progress, frame.session().send(TREE, Map.of("frameId", frame.id())));
  }

  private int affordable(List<Entry> entries) {
    int count = 0;
    for (; count < entries.size() && budget > 0; count++) {
      AxTree.Node node = entries.get(count).node();
      int name =
          node.isText() || node.isControl()
              ? Math.min(request.textMax(), node.nameText().getBytes(UTF_8).length)
              : 0;
      budget -=
          BYTES_PER_LINE
              + 2 * Math.min(MAX_DEPTH, entries.get(count).depth())
              + (node.isText() ? 0 : node.roleName().length())
              + name;
    }
    return count;
  }

  private List<Verdict> judge(Frame frame, List<Entry> entries) {
    Map<Integer, Integer> indexOfElement = new LinkedHashMap<>();
    List<Claim> claims = new ArrayList<>();
    for (Entry entry : entries) {
      indexOfElement.putIfAbsent(entry.element(), indexOfElement.size());
      claims.add(
          new Claim(
              requireNonNull(indexOfElement.get(entry.element())),
              entry.node().isText() ? entry.node().nameText() : null,
              entry.node().isControl()));
    }
    Nodes.adoptFrames(progress, page, frame, frames);
    Nodes.hand(progress, page, frame, "ax", List.copyOf(indexOfElement.keySet()));
    return page.once(progress, frame, JUDGE, Map.of("claims", claims, "wants", request))
        .orThrow()
        .verdicts();
  }

  private Part partOf(AxTree.Node node, Verdict verdict) {
    if (node.isText()) {
      return Part.of(
          null, null, Ascii.truncate(node.nameText(), request.textMax(), "…"), Map.of(), List.of());
    }
    String name =
        node.isNamedByAttribute() ? Ascii.truncate(node.nameText(), 200, "…") : verdict.name();
    return Part.of(
        verdict.ref(),
        // The only generic node that gets this far is an editor.
        node.roleName().equals("generic") ? "textbox" : node.roleName(),
        name,
        Objects.requireNonNullElse(verdict.details(), Map.of()),
        node.states());
  }
}
