package opencli.host.page;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.Evaluation;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/**
 * Finds the elements that only an event listener marks as controls. No script can see listeners, so
 * the debugger is asked, and the bundle is shown each such element once.
 */
public final class ListenerScan implements TabPart {
  private static final CdpMethod<Found> LIST =
      new CdpMethod<>("DOMDebugger.getEventListeners", Found.class);
  private static final PageFunction<Nothing> NOTE =
      new PageFunction<>("noteListeners", Nothing.class);
  private static final Set<String> POINTER_EVENTS =
      Set.of(
          "click",
          "dblclick",
          "mousedown",
          "mouseup",
          "pointerdown",
          "pointerup",
          "contextmenu",
          "dragstart",
          "drop");

  /** Each costs a call. The rest are shown by the next scans. */
  private static final int MAX_NEW = 2500;

  /** A node with this many kinds of listener is where a framework catches all events. */
  private static final int KINDS_AT_A_ROOT = 25;

  private record Found(List<Listener> listeners) {
    Set<Integer> pointerTargets() {
      Map<Integer, Set<String>> kinds =
          listeners.stream()
              .collect(
                  Collectors.groupingBy(
                      Listener::backendNodeId,
                      LinkedHashMap::new,
                      Collectors.mapping(Listener::type, Collectors.toSet())));
      kinds
          .values()
          .removeIf(
              types ->
                  types.size() >= KINDS_AT_A_ROOT || Collections.disjoint(types, POINTER_EVENTS));
      return kinds.keySet();
    }
  }

  private record Listener(String type, int backendNodeId) {}

  /** What is kept while a frame has the same document and the debugger stays attached. */
  private record Document(World world, CompletableFuture<Evaluation> object, Set<Integer> shown) {}

  private final Tab tab;
  private final Map<String, Document> documents = new ConcurrentHashMap<>();

  public ListenerScan(Tab tab) {
    this.tab = tab;
  }

  @Override
  public void detached() {
    documents.clear();
  }

  /** Asks for the frames' listeners without waiting. */
  public Round start(List<Frame> frames) {
    documents.keySet().retainAll(frames.stream().map(Frame::id).collect(Collectors.toSet()));
    return new Round(frames);
  }

  /** Whether the element itself listens for the event. It may have left its document. */
  public boolean listensFor(Progress progress, Frame frame, Ref element, String event) {
    return Nodes.withObject(
            progress,
            Page.of(tab),
            frame,
            element,
            id -> frame.session().send(LIST, Map.of("objectId", id, "depth", 1, "pierce", true)))
        .listeners()
        .stream()
        .anyMatch(listener -> listener.type().equals(event));
  }

  /** One scan of all frames. */
  public final class Round {
    private final List<Frame> frames;
    private final Map<Frame, CompletableFuture<Set<Integer>>> asked = new HashMap<>();
    private boolean truncated;

    private Round(List<Frame> frames) {
      this.frames = frames;
    }

    /** Chrome's answer covers the frames inside that share the process, so those are asked too. */
    public CompletableFuture<Set<Integer>> ask(Frame frame) {
      CompletableFuture<Set<Integer>> answer =
          asked.computeIfAbsent(frame, ListenerScan.this::nodesIn);
      sameProcessChildren(frame)
          .forEach(child -> asked.computeIfAbsent(child, ListenerScan.this::nodesIn));
      return answer;
    }

    /** Whether its bundle has been shown listeners before, so that new ones are unlikely. */
    public boolean isFamiliar(Frame frame) {
      Document document = documents.get(frame.id());
      return document != null && document.object().isDone();
    }

    /** Shows the frame's bundle the elements that it has not seen. True if there were any. */
    @CanIgnoreReturnValue
    public boolean showNew(Progress progress, Frame frame) {
      Set<Integer> nodes = new LinkedHashSet<>(tab.await(progress, ask(frame)));
      // A node must get its wrapper in its own frame, or it has another frame's prototypes.
      sameProcessChildren(frame)
          .forEach(child -> nodes.removeAll(tab.await(progress, requireNonNull(asked.get(child)))));
      Document document = documents.get(frame.id());
      if (document == null) {
        return false;
      }
      document.shown().retainAll(nodes);
      nodes.removeAll(document.shown());
      truncated |= nodes.size() > MAX_NEW;
      List<Integer> fresh = nodes.stream().limit(MAX_NEW).toList();
      if (!fresh.isEmpty()) {
        Nodes.hand(progress, Page.of(tab), frame, "listening", fresh);
        Page.of(tab).start(progress, frame, NOTE, Map.of());
        document.shown().addAll(fresh);
      }
      return !fresh.isEmpty();
    }

    public boolean isTruncated() {
      return truncated;
    }

    private Stream<Frame> sameProcessChildren(Frame parent) {
      return frames.stream()
          .filter(
              frame ->
                  parent.id().equals(frame.parentId()) && frame.session().equals(parent.session()));
    }
  }

  /** Empty for a frame that has lost its document; the walk will notice that by itself. */
  private CompletableFuture<Set<Integer>> nodesIn(Frame frame) {
    return CompletableFuture.completedFuture(frame)
        .thenCompose(each -> documentOf(each).object())
        .thenCompose(
            document ->
                frame
                    .session()
                    .send(
                        LIST,
                        Map.of(
                            "objectId",
                            requireNonNull(document.result().objectId()),
                            "depth",
                            -1,
                            "pierce",
                            true)))
        .thenApply(Found::pointerTargets)
        .exceptionally(
            gone -> {
              documents.remove(frame.id());
              return Set.of();
            });
  }

  private Document documentOf(Frame frame) {
    World world = Page.of(tab).pageWorld(frame);
    Document known = documents.get(frame.id());
    if (known != null && known.world().equals(world)) {
      return known;
    }
    // With no object group, Chrome does not describe each listener's function.
    Document fresh =
        new Document(
            world,
            world
                .session()
                .send(
                    Evaluation.EVALUATE,
                    Map.of("expression", "document", "uniqueContextId", world.uniqueId())),
            new HashSet<>());
    documents.put(frame.id(), fresh);
    return fresh;
  }
}
