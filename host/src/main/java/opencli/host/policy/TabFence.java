package opencli.host.policy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import opencli.host.port.ExtensionCall;
import opencli.host.port.Nothing;
import opencli.host.progress.Subscription;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Keeps Chrome's request filter for one tab in line with the rules. */
final class TabFence {
  private static final ExtensionCall<Nothing> FENCE = ExtensionCall.of("owner.fence");
  private static final ExtensionCall<Nothing> FENCE_POP_UPS = ExtensionCall.of("owner.fencePopUps");

  private record Fences(int tabId, Fence documents, Fence requests) {}

  private final Tab tab;
  private final Supplier<Rules> rules;
  private final List<Boolean> requestsThatWrite = new ArrayList<>();
  private @Nullable Fences sent;
  private CompletableFuture<?> applied = CompletableFuture.completedFuture(null);

  TabFence(Tab tab, Supplier<Rules> rules) {
    this.tab = tab;
    this.rules = rules;
  }

  /** Completes once the filter is in force. Sends nothing if it already is. */
  @CanIgnoreReturnValue
  synchronized CompletableFuture<?> update() {
    Rules now = rules.get();
    boolean lifted = !now.limitsSites() || now.paused() || tab.withheld().isPresent();
    Fences wanted =
        new Fences(
            tab.id(),
            lifted ? Fence.NONE : Fence.of(now, false),
            lifted || requestsThatWrite.isEmpty()
                ? Fence.NONE
                : Fence.of(now, requestsThatWrite.contains(true)));
    if (!wanted.equals(sent) || applied.isCompletedExceptionally()) {
      sent = wanted;
      applied = tab.root().port().send(FENCE, wanted);
    }
    return applied;
  }

  /** As {@link #update}, without working the fence out again. */
  synchronized CompletableFuture<?> inForce() {
    return applied.isCompletedExceptionally() ? update() : applied;
  }

  /** Extends the fence, for the next few seconds, to tabs that the page has yet to open. */
  synchronized CompletableFuture<?> coverPopUps() {
    return sent == null || sent.documents().equals(Fence.NONE)
        ? applied
        : tab.root().port().send(FENCE_POP_UPS, Map.of("tabId", tab.id()));
  }

  /** Not always on, because it would also cut an allowed page off from its own services. */
  Subscription coverRequests(Boolean writing) {
    change(() -> requestsThatWrite.add(writing));
    return () -> change(() -> requestsThatWrite.remove(writing));
  }

  private synchronized void change(Runnable change) {
    change.run();
    update();
  }
}
