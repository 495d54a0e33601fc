package opencli.host.page;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionCall;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/**
 * Tracks each frame's contexts. Ours is the extension's content-script world, because only that can
 * see into closed shadow roots; where Chrome lets no content script in, a plain isolated one.
 */
final class Worlds {
  /** Chrome names a content-script world after its extension. */
  static final String NAME = "opencli";

  private static final String ORIGIN = "chrome-extension://";
  private static final CdpEvent<Created> CREATED =
      new CdpEvent<>("Runtime.executionContextCreated", Created.class);
  private static final CdpEvent<Destroyed> DESTROYED =
      new CdpEvent<>("Runtime.executionContextDestroyed", Destroyed.class);
  private static final CdpEvent<Nothing> CLEARED =
      new CdpEvent<>("Runtime.executionContextsCleared", Nothing.class);
  private static final CdpMethod<Nothing> CREATE = CdpMethod.of("Page.createIsolatedWorld");
  private static final ExtensionCall<Nothing> ENTER_FRAMES = ExtensionCall.of("page.enterFrames");

  private record Created(Context context) {}

  private record Context(
      int id, String uniqueId, String origin, String name, @Nullable AuxData auxData) {}

  private record AuxData(boolean isDefault, @Nullable String frameId) {}

  private record Destroyed(String executionContextUniqueId) {}

  private final Tab tab;
  private final Map<String, World> ours = new ConcurrentHashMap<>();
  private final Map<String, World> pages = new ConcurrentHashMap<>();
  private final Map<String, CompletableFuture<Nothing>> awaited = new ConcurrentHashMap<>();

  Worlds(Tab tab) {
    this.tab = tab;
    tab.on(CREATED, (session, event) -> created(session, event.context()));
    tab.on(
        DESTROYED,
        (session, event) ->
            forget(world -> world.uniqueId().equals(event.executionContextUniqueId())));
    tab.on(CLEARED, (session, event) -> forget(world -> world.session().equals(session)));
  }

  Optional<World> existing(Frame frame) {
    return in(ours, frame);
  }

  Optional<World> pageWorld(Frame frame) {
    return in(pages, frame);
  }

  Optional<World> ours(CdpSession session, int contextId) {
    return ours.values().stream()
        .filter(world -> world.id() == contextId && world.session().equals(session))
        .findFirst();
  }

  World ours(Progress progress, Frame frame) {
    return in(ours, frame)
        .filter(world -> world.isFinal)
        .or(() -> make(progress, frame))
        .orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
  }

  void forget(Predicate<World> gone) {
    ours.values().removeIf(gone);
    pages.values().removeIf(gone);
  }

  /**
   * Chrome also refuses a content script while it swaps documents. So a plain world is settled for
   * only if its document was there both before and after a refusal.
   */
  private Optional<World> make(Progress progress, Frame frame) {
    while (true) {
      Optional<World> before = in(ours, frame);
      enter(progress, frame);
      Optional<World> after = in(ours, frame);
      if (after.isEmpty() || !after.get().isFinal) {
        tab.await(
            progress,
            frame.session().send(CREATE, Map.of("frameId", frame.id(), "worldName", NAME)));
        after = in(ours, frame);
      }
      if (after.equals(before) || (after.isPresent() && after.get().isFinal)) {
        after.ifPresent(world -> world.isFinal = true);
        return after;
      }
    }
  }

  private void enter(Progress progress, Frame frame) {
    CompletableFuture<Nothing> appeared = new CompletableFuture<>();
    awaited.put(frame.id(), appeared);
    try {
      Map<String, Object> frames = Map.of("tabId", tab.id(), "allFrames", !frame.isMain());
      tab.await(
          progress,
          CompletableFuture.anyOf(appeared, tab.root().port().send(ENTER_FRAMES, frames)));
    } finally {
      awaited.remove(frame.id());
    }
  }

  private static Optional<World> in(Map<String, World> worlds, Frame frame) {
    return Optional.ofNullable(worlds.get(frame.id()))
        .filter(world -> world.session().equals(frame.session()));
  }

  private void created(CdpSession session, Context context) {
    AuxData data = context.auxData();
    if (data == null || data.frameId() == null) {
      return;
    }
    List<CdpSession> live = tab.sessions();
    forget(old -> !live.contains(old.session()));
    World world =
        new World(
            session,
            data.frameId(),
            context.id(),
            context.uniqueId(),
            context.origin().startsWith(ORIGIN));
    if (data.isDefault()) {
      pages.put(data.frameId(), world);
    } else if (context.name().equals(NAME)) {
      // A document keeps its first world, which holds its refs, unless that is the plain one.
      ours.merge(
          data.frameId(),
          world,
          (first, second) -> second.isFinal || !first.session().equals(session) ? second : first);
      Optional.ofNullable(awaited.get(data.frameId()))
          .ifPresent(waiter -> waiter.complete(new Nothing()));
    }
  }
}
