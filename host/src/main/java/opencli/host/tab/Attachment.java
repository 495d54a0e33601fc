package opencli.host.tab;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import org.jspecify.annotations.Nullable;

/** Keeps {@code chrome.debugger} on one tab. Losing it is routine, so it attaches on demand. */
final class Attachment {
  private static final ExtensionCall<Nothing> ATTACH = ExtensionCall.of("debugger.attach");
  private static final ExtensionCall<Nothing> DETACH = ExtensionCall.of("debugger.detach");
  private static final ExtensionCall<Integer> REMOVE_FOREIGN_FRAMES =
      new ExtensionCall<>("page.removeForeignFrames", Integer.class);
  private static final CdpEvent<Attached> CHILD_ATTACHED =
      new CdpEvent<>("Target.attachedToTarget", Attached.class);
  private static final CdpEvent<Detached> CHILD_DETACHED =
      new CdpEvent<>("Target.detachedFromTarget", Detached.class);
  private static final CdpEvent<Nothing> CRASHED =
      new CdpEvent<>("Inspector.targetCrashed", Nothing.class);
  private static final CdpEvent<Nothing> RELOADED =
      new CdpEvent<>("Inspector.targetReloadedAfterCrash", Nothing.class);

  /** A dialog that opened before we attached fires no event: the page is just silent. */
  private static final Duration PROBE = Duration.ofSeconds(3);

  private record Attached(String sessionId, TargetInfo targetInfo) {}

  private record TargetInfo(String type) {}

  private record Detached(String sessionId) {}

  private final Tab tab;
  private final ExtensionPort port;
  private final ChromeTabs chrome;
  private final Turns attaching = new Turns();
  private final List<CdpSession> children = new CopyOnWriteArrayList<>();

  /** Null while detached; complete once the page has answered. */
  private volatile @Nullable CompletableFuture<?> answered;

  private volatile boolean crashed;

  Attachment(Tab tab, ExtensionPort port) {
    this.tab = tab;
    this.port = port;
    this.chrome = new ChromeTabs(port);
    tab.on(CHILD_ATTACHED, (parent, event) -> childAttached(event));
    tab.on(
        CHILD_DETACHED,
        (parent, event) -> children.removeIf(child -> event.sessionId().equals(child.sessionId())));
    tab.on(
        CRASHED,
        (session, event) -> {
          if (session.isRoot()) {
            crashed = true;
            blocker().ifPresent(tab::interrupt);
          }
        });
    tab.on(RELOADED, (session, event) -> crashed &= !session.isRoot());
  }

  boolean isAttached() {
    return answered != null;
  }

  List<CdpSession> sessions() {
    return Stream.concat(Stream.of(tab.root()), children.stream()).toList();
  }

  Optional<Failure> blocker() {
    return crashed
        ? Optional.of(
            new Failure(TabError.TAB_CRASHED, "The tab's page has crashed.")
                .hint(Hint.browser(tab.holder(), "reload")))
        : Optional.empty();
  }

  void ensure(Progress progress) {
    CompletableFuture<?> probe = answered;
    if (probe != null && probe.isDone() && !probe.isCompletedExceptionally()) {
      return;
    }
    progress.step("attaching to the tab");
    try (Subscription turn = attaching.take(progress, "attach")) {
      AtomicBoolean reloaded = new AtomicBoolean();
      Attempt.repeat(progress, () -> tryAttach(progress, reloaded));
    }
  }

  @CanIgnoreReturnValue
  CompletableFuture<?> detach() {
    lost();
    return port.send(DETACH, Map.of("tabId", tab.id()));
  }

  /** Forgets the attachment, and fails whatever was waiting on it. */
  void lost() {
    if (answered != null) {
      answered = null;
      crashed = false;
      children.clear();
      tab.parts().forEach(TabPart::detached);
      tab.interrupt(ChromeError.DETACHED_MID_COMMAND.failure());
    }
  }

  private Attempt<Nothing> tryAttach(Progress progress, AtomicBoolean reloaded) {
    try {
      TabInfo info = chrome.get(progress, tab.id());
      if (info.discarded()) {
        tab.noteDiscard();
        // Only once: it stays marked for a moment, and a second load would cut into the command.
        if (!reloaded.getAndSet(true)) {
          chrome.reload(progress, tab.id(), false);
        }
        tab.notice("Chrome had discarded the tab to save memory, so it was loaded again.");
        return Attempt.notYet(
            new Failure(TabError.PAGE_UNRESPONSIVE, "The discarded tab has not loaded yet."));
      }
      if (!info.isDrivable()) {
        throw ChromeError.BOUND_TAB_NOT_DEBUGGABLE.failure().with("url", info.url());
      }
      awaitAnswer(info.loading() ? progress : progress.atMost(PROBE), attach(progress, info));
      return Attempt.done(new Nothing());
    } catch (Failure failure) {
      if (failure.is(ChromeError.FOREIGN_FRAME)
          && port.call(progress, REMOVE_FOREIGN_FRAMES, Map.of("tabId", tab.id())) > 0) {
        tab.notice(
            "Removed another extension's frame, such as a password manager's menu, because Chrome bars the debugger while it is there.");
      }
      if (ChromeError.isPassing(failure)) {
        return Attempt.notYet(failure);
      }
      throw failure;
    }
  }

  private CompletableFuture<?> attach(Progress progress, TabInfo info) {
    CompletableFuture<?> probe = answered;
    if (probe != null && !probe.isCompletedExceptionally()) {
      return probe;
    }
    lost();
    port.call(progress, ATTACH, Map.of("tabId", tab.id()));
    CompletableFuture<Object> fresh = new CompletableFuture<>();
    answered = fresh;
    // First, because it also thaws a frozen tab.
    tab.root().send(CdpMethod.of("Emulation.setFocusEmulationEnabled"), Map.of("enabled", true));
    tab.root().send(CdpMethod.of("Inspector.enable"));
    if (info.missingSize() != null) {
      tab.root().send(CdpMethod.of("Emulation.setVisibleSize"), info.missingSize());
    }
    CompletableFuture<?> framesAttached = enable(tab.root());
    Tab.forward(CompletableFuture.allOf(framesAttached, tab.frames().discoverMain()), fresh);
    return fresh;
  }

  private void awaitAnswer(Progress progress, CompletableFuture<?> probe) {
    try {
      tab.await(progress, probe);
    } catch (Failure failure) {
      throw failure.is(CommonError.TIMEOUT)
          ? new Failure(
              TabError.PAGE_UNRESPONSIVE,
              "The page does not answer. It is still loading, runs a script that does not end, or shows a dialog that only its owner can close.")
          : failure;
    }
  }

  @CanIgnoreReturnValue
  private CompletableFuture<?> enable(CdpSession session) {
    tab.parts().forEach(part -> part.attaching(session));
    session.send(CdpMethod.of("Page.enable"));
    session.send(CdpMethod.of("Runtime.enable"));
    tab.parts().forEach(part -> part.attached(session));
    return session.send(
        CdpMethod.of("Target.setAutoAttach"),
        Map.of("autoAttach", true, "waitForDebuggerOnStart", true, "flatten", true));
  }

  private void childAttached(Attached event) {
    CdpSession child = new CdpSession(port, tab.id(), event.sessionId());
    if (event.targetInfo().type().equals("iframe")) {
      children.add(child);
      enable(child);
    }
    child.send(CdpMethod.of("Runtime.runIfWaitingForDebugger"));
  }
}
