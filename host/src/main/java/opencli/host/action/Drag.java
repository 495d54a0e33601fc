package opencli.host.action;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.failure.Failure;
import opencli.host.input.Mouse;
import opencli.host.input.Point;
import opencli.host.json.Fields;
import opencli.host.page.ListenerScan;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** {@code drag}: with the pointer, and as HTML drag and drop if the page starts one. */
final class Drag {
  private static final TargetParams FROM = new TargetParams("source", "from-");
  private static final TargetParams TO = new TargetParams("target", "to-");

  static final PageFunction<Nothing> WATCH = new PageFunction<>("watchDrag", Nothing.class);
  static final PageFunction<Report> REPORT = new PageFunction<>("dropReport", Report.class);
  private static final PageFunction<Point> PREPARE_DROP =
      new PageFunction<>("prepareDrop", Point.class);
  private static final PageFunction<Boolean> MAY_HAVE_TAKEN =
      new PageFunction<>("mayHaveTakenDrag", Boolean.class);
  private static final PageFunction<Boolean> REST =
      new PageFunction<>("restOverDrop", Boolean.class);
  private static final PageFunction<Nothing> NEXT_FRAME =
      new PageFunction<>("nextFrame", Nothing.class);
  private static final CdpMethod<Nothing> INTERCEPT = CdpMethod.of("Input.setInterceptDrags");
  private static final CdpMethod<Nothing> DISPATCH = CdpMethod.of("Input.dispatchDragEvent");
  private static final CdpEvent<Intercepted> INTERCEPTED =
      new CdpEvent<>("Input.dragIntercepted", Intercepted.class);

  /** Libraries follow a drag by its moves, and want more than one. */
  private static final int STEPS = 6;

  /** A page may never stop moving. */
  private static final int MAX_RESTS = 4;

  /** Past the distance at which Chrome and libraries take a press for a drag. */
  private static final double NUDGE = 12;

  record Report(boolean changed, boolean dropped, boolean handled) {}

  private record Intercepted(JsonNode data) {}

  private final Call call;
  private final Tab tab;
  private final Mouse mouse;
  private final Progress progress;
  private final CompletableFuture<JsonNode> payload = new CompletableFuture<>();
  private boolean entered;

  private Drag(Call call) {
    this.call = call;
    tab = call.tab();
    mouse = tab.part(Mouse.class);
    progress = call.progress();
  }

  static Command command(Actions actions) {
    return actions.declare(
        "drag",
        Access.WRITE,
        "Drag one element onto another.",
        "drag 8 11",
        Stream.concat(FROM.required().stream(), TO.required().stream()).toList(),
        (call, after) -> after.json(new Drag(call).run()));
  }

  /** A point of the tab's viewport at which a drop lands on the target. */
  static Located<Point> dropPoint(
      Progress progress, Tab tab, Target target, @Nullable Point carriedAt) {
    Progress ready = progress.phase(Targets.READY).forReading();
    return Attempt.repeat(
        ready,
        () ->
            Page.of(tab)
                .attempt(
                    ready,
                    () ->
                        Targets.once(ready, tab, target, PREPARE_DROP, Fields.of("from", carriedAt))
                            .then(
                                found ->
                                    Pointer.toViewport(
                                            ready,
                                            tab,
                                            found.frame(),
                                            found.value(),
                                            frame -> {},
                                            new Fields())
                                        .then(point -> Attempt.done(found.with(point))))));
  }

  static void send(Progress progress, Tab tab, String type, Point at, Object data) {
    tab.call(progress, DISPATCH, Map.of("type", type, "x", at.x(), "y", at.y(), "data", data));
  }

  private Fields run() {
    // Found first, so that a missing or covered destination fails before anything is picked up.
    Located<Point> destination = dropPoint(progress, tab, TO.get(call), null);
    Page.of(tab).once(progress, destination.frame(), WATCH, Map.of()).orThrow();
    tab.root().send(INTERCEPT, Map.of("enabled", true));
    try (Subscription painting = tab.keepPainting();
        Subscription intercepting = () -> tab.root().send(INTERCEPT, Map.of("enabled", false));
        Subscription listening =
            tab.on(INTERCEPTED, (session, event) -> payload.complete(event.data()))) {
      Located<Pointer.Landing> source =
          Pointer.perform(call, FROM.get(call), new Pointer.Gesture(1, true, null, "left", 0));
      carry(source.value().point(), destination);
      Report report = Page.of(tab).once(progress, destination.frame(), REPORT, Map.of()).orThrow();
      if (payload.isDone() && !report.dropped()) {
        throw new Failure(
            ActionError.DROP_REFUSED,
            "The element was dragged, but the destination did not take the drop.");
      }
      if (!payload.isDone() && !report.changed() && !isListenedTo(source)) {
        throw new Failure(
            ActionError.DROP_REFUSED,
            "The pointer was dragged, but nothing moved: the page does not let this element be dragged.");
      }
      return Fields.of("dragged", true)
          .andAll(describe("source", source))
          .andAll(describe("target", destination))
          .and("method", payload.isDone() ? "html5" : "pointer")
          .and("page_changed", report.changed());
    }
  }

  private boolean isListenedTo(Located<?> source) {
    tab.part(ListenerScan.class)
        .start(tab.frames().unrestricted(progress))
        .showNew(progress, source.frame());
    return Page.of(tab)
        .once(progress, source.frame(), MAY_HAVE_TAKEN, Map.of("source", source.ref().handle()))
        .orThrow();
  }

  private void carry(Point start, Located<Point> destination) {
    boolean dropped = false;
    try {
      double distance =
          Math.hypot(destination.value().x() - start.x(), destination.value().y() - start.y());
      Point lifted =
          distance < 1
              ? new Point(start.x() + NUDGE, start.y())
              : start.towards(destination.value(), NUDGE / distance);
      moveTo(start.towards(lifted, 0.5));
      moveTo(lifted);
      // Measured again, as picking something up can scroll or rearrange the page.
      Point end = dropPoint(progress, tab, Target.of(destination.ref()), lifted).value();
      for (int step = 1; step <= STEPS; step++) {
        moveTo(lifted.towards(end, (double) step / STEPS));
      }
      restAt(end, destination.frame());
      if (payload.isDone()) {
        send(progress, tab, "drop", end, payload.join());
      }
      dropped = true;
      tab.await(progress, mouse.release("left", 0, 1).acknowledged());
    } finally {
      if (!dropped) {
        putBack(start);
      }
    }
  }

  private void restAt(Point end, Frame frame) {
    for (int rests = 0; rests < MAX_RESTS; rests++) {
      moveTo(end);
      if (Page.of(tab).once(progress, frame, REST, Map.of()).orThrow()) {
        return;
      }
    }
  }

  private void moveTo(Point point) {
    if (!payload.isDone()) {
      tab.await(progress, mouse.move(point, 0).acknowledged());
      return;
    }
    if (!entered) {
      entered = true;
      send(progress, tab, "dragEnter", point, payload.join());
    }
    send(progress, tab, "dragOver", point, payload.join());
    // A drag event is answered without a frame, and lists reorder themselves between frames.
    Page.of(tab).once(progress, tab.frames().main(), NEXT_FRAME, Map.of()).orThrow();
  }

  private void putBack(Point start) {
    if (payload.isDone()) {
      tab.root()
          .send(
              DISPATCH,
              Map.of("type", "dragCancel", "x", start.x(), "y", start.y(), "data", payload.join()));
    }
    mouse.move(start, 0);
    mouse.release("left", 0, 0);
  }

  private static Fields describe(String end, Located<?> found) {
    return Fields.of(end, found.echo().asMap().get("target"))
        .and(end + "_name", found.match().name())
        .and(end + "_matches_n", found.match().count())
        .and(end + "_match_level", found.match().level());
  }
}
