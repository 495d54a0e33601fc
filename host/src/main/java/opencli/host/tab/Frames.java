package opencli.host.tab;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.failure.Failure;
import opencli.host.port.ChromeError;
import opencli.host.progress.Progress;
import org.jspecify.annotations.Nullable;

/**
 * The tab's frames, across all its sessions. A session's tree is read again only after a change.
 */
public final class Frames implements TabPart {
  private static final CdpMethod<TreeReply> GET_TREE =
      new CdpMethod<>("Page.getFrameTree", TreeReply.class);

  /** How long a cross-site frame, whose process may be stuck, can hold up the rest of the page. */
  public static final Duration PATIENCE = Duration.ofMillis(500);

  private record TreeReply(Tree frameTree) {}

  private record Tree(PageEvents.FrameData frame, @Nullable List<Tree> childFrames) {}

  private record Reading(CompletableFuture<TreeReply> reply, Instant patienceEnds) {}

  private final Tab tab;
  private final Map<CdpSession, Reading> readings = new ConcurrentHashMap<>();
  private volatile Frame main;
  private volatile Function<Frame, Optional<Failure>> restriction = frame -> Optional.empty();

  Frames(Tab tab) {
    this.tab = tab;
    main = new Frame("", null, "", "", tab.root());
    tab.on(PageEvents.FRAME_ATTACHED, (session, event) -> readings.remove(session));
    tab.on(PageEvents.FRAME_DETACHED, (session, event) -> readings.remove(session));
    tab.on(
        PageEvents.NAVIGATED,
        (session, event) -> {
          readings.remove(session);
          noteIfMain(session, event.frame());
        });
    tab.on(
        PageEvents.NAVIGATED_WITHIN_DOCUMENT,
        (session, event) -> {
          readings.remove(session);
          if (event.frameId().equals(main.id())) {
            main = new Frame(main.id(), null, event.url(), main.name(), session);
          }
        });
  }

  /** Kept current by events while the debugger is attached, so it costs no round trip. */
  public Frame main() {
    return main;
  }

  /** Bars the child frames for which the rule gives a reason, and the frames inside them. */
  public void restrict(Function<Frame, Optional<Failure>> rule) {
    restriction = rule;
  }

  /**
   * The main frame first, and each parent before its children. Stuck and barred ones are left out.
   */
  public List<Frame> all(Progress progress) {
    List<Frame> frames = unrestricted(progress);
    Map<String, Failure> barred = barred(frames);
    return frames.stream().filter(frame -> !barred.containsKey(frame.id())).toList();
  }

  public List<Frame> unrestricted(Progress progress) {
    List<CdpSession> sessions = tab.sessions();
    readings.keySet().retainAll(sessions);
    List<Reading> started = sessions.stream().map(this::read).toList();
    Map<String, Frame> byId = new LinkedHashMap<>();
    for (int i = 0; i < sessions.size(); i++) {
      Reading reading = started.get(i);
      if (sessions.get(i).isRoot() || answers(progress, reading)) {
        collect(tab.await(progress, reading.reply()).frameTree(), sessions.get(i), byId);
      }
    }
    Map<String, List<Frame>> children =
        byId.values().stream()
            .collect(
                Collectors.groupingBy(frame -> Objects.requireNonNullElse(frame.parentId(), "")));
    List<Frame> ordered = new ArrayList<>();
    addInOrder(children, "", ordered);
    return ordered;
  }

  /** Fails for a frame that is barred. */
  public Optional<Frame> find(Progress progress, String frameId) {
    Frame top = main;
    if (top.id().equals(frameId)) {
      return Optional.of(top);
    }
    List<Frame> frames = unrestricted(progress);
    Failure refusal = barred(frames).get(frameId);
    if (refusal != null) {
      throw refusal;
    }
    return frames.stream().filter(frame -> frame.id().equals(frameId)).findFirst();
  }

  /** The same frame as it is now. */
  public Frame current(Progress progress, Frame frame) {
    return find(progress, frame.id()).orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
  }

  /** Completes once the main frame is known, which also shows that the page answers. */
  CompletableFuture<?> discoverMain() {
    return read(tab.root())
        .reply()
        .thenAccept(reply -> noteIfMain(tab.root(), reply.frameTree().frame()));
  }

  @Override
  public void detached() {
    readings.clear();
  }

  private Map<String, Failure> barred(List<Frame> parentsFirst) {
    Map<String, Failure> barred = new HashMap<>();
    for (Frame frame : parentsFirst) {
      if (!frame.isMain()) {
        Optional.ofNullable(barred.get(frame.parentId()))
            .or(() -> restriction.apply(frame))
            .ifPresent(reason -> barred.put(frame.id(), reason));
      }
    }
    return barred;
  }

  private Reading read(CdpSession session) {
    Reading reading = readings.get(session);
    if (reading != null && !reading.reply().isCompletedExceptionally()) {
      return reading;
    }
    // Stored before it is sent, so that an event which overtakes the reply discards it.
    Reading fresh = new Reading(new CompletableFuture<>(), Instant.now().plus(PATIENCE));
    readings.put(session, fresh);
    Tab.forward(session.send(GET_TREE), fresh.reply());
    return fresh;
  }

  private static boolean answers(Progress progress, Reading reading) {
    return progress
            .atMost(Duration.between(Instant.now(), reading.patienceEnds()))
            .isAnswered(reading.reply())
        && !reading.reply().isCompletedExceptionally();
  }

  private void noteIfMain(CdpSession session, PageEvents.FrameData frame) {
    if (session.isRoot() && frame.parentId() == null) {
      main = toFrame(frame, session);
    }
  }

  private static void collect(Tree tree, CdpSession session, Map<String, Frame> byId) {
    byId.put(tree.frame().id(), toFrame(tree.frame(), session));
    if (tree.childFrames() != null) {
      tree.childFrames().forEach(child -> collect(child, session, byId));
    }
  }

  private static void addInOrder(
      Map<String, List<Frame>> children, String parentId, List<Frame> ordered) {
    for (Frame child : children.getOrDefault(parentId, List.of())) {
      ordered.add(child);
      addInOrder(children, child.id(), ordered);
    }
  }

  private static Frame toFrame(PageEvents.FrameData data, CdpSession session) {
    return new Frame(
        data.id(),
        data.parentId(),
        data.address(),
        Objects.requireNonNullElse(data.name(), ""),
        session);
  }
}
