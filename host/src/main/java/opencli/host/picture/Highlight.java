package opencli.host.picture;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.geometry.Box;
import opencli.host.json.Fields;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import opencli.host.target.Located;
import opencli.host.target.TargetParams;
import org.jspecify.annotations.Nullable;

/** {@code highlight}. Chrome draws the mark over the page, as for its inspector. */
final class Highlight implements TabPart {
  private static final CdpMethod<Nothing> SHOW = CdpMethod.of("Overlay.highlightNode");
  private static final Param<Integer> DURATION =
      Param.option(
              "duration",
              Param.Type.COUNT,
              "How long the mark stays, in milliseconds; 0 keeps it until the next one.")
          .orElse(5000);
  private static final Param<Boolean> CLEAR = Param.flag("clear", "Take the mark away.");

  private static final Map<String, Object> FILL = Map.of("r", 255, "g", 170, "b", 0, "a", 0.45);
  private static final Map<String, Object> EDGE = Map.of("r", 230, "g", 60, "b", 0, "a", 0.9);

  /** Compared by identity, so that an old timer leaves a newer mark alone. */
  private static final class Shown {
    final CdpSession session;

    Shown(CdpSession session) {
      this.session = session;
    }
  }

  private final AtomicReference<@Nullable Shown> current = new AtomicReference<>();

  static Command declare() {
    return Command.named("highlight", Scope.PAGE, Access.NAVIGATE)
        .summary("Scroll to an element and mark it for the person at the browser.")
        .example("highlight 12")
        .params(TargetParams.ONE.optional())
        .params(DURATION, CLEAR)
        .runs(call -> call.tab().part(Highlight.class).run(call));
  }

  @Override
  public void detached() {
    current.set(null);
  }

  private Reply run(Call call) {
    if (call.has(CLEAR)) {
      if (TargetParams.ONE.find(call).isPresent()) {
        throw Failure.usage("--clear takes no element.");
      }
      return Reply.json(Fields.of("cleared", hide(current.get())));
    }
    try (Subscription painting = call.tab().keepPainting();
        Exposure exposure = new Exposure(call.progress(), call.tab())) {
      Located<Box> found = exposure.of(TargetParams.ONE.get(call));
      Shown shown = show(call.progress(), call.tab(), found);
      exposure.keep();
      if (call.get(DURATION) > 0) {
        CompletableFuture.delayedExecutor(call.get(DURATION), TimeUnit.MILLISECONDS)
            .execute(() -> hide(shown));
      }
      ForeignFrames.awaitPaint(call.progress(), call.tab());
      return Reply.json(Fields.of("highlighted", true).andAll(found.echo()));
    }
  }

  private Shown show(Progress progress, Tab tab, Located<?> found) {
    int node = Nodes.backendNodeId(progress, Page.of(tab), found.frame(), found.ref());
    Shown shown = new Shown(found.frame().session());
    hide(current.get());
    current.set(shown);
    shown.session.send(CdpMethod.of("DOM.enable"));
    shown.session.send(CdpMethod.of("Overlay.enable"));
    tab.await(
        progress,
        shown.session.send(
            SHOW,
            Map.of(
                "backendNodeId",
                node,
                "highlightConfig",
                Map.of("contentColor", FILL, "paddingColor", FILL, "borderColor", EDGE))));
    return shown;
  }

  @CanIgnoreReturnValue
  private synchronized boolean hide(@Nullable Shown shown) {
    if (shown == null || !current.compareAndSet(shown, null)) {
      return false;
    }
    shown.session.send(CdpMethod.of("Overlay.disable"));
    return true;
  }
}
