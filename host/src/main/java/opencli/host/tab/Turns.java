package opencli.host.tab;

import java.util.concurrent.CompletableFuture;
import opencli.host.failure.Failure;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;

/** Lets the commands on one tab run one at a time, in the order that they came. */
public final class Turns {
  private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
  private volatile String running = "";

  /** Waits for the commands ahead. Closing the result lets the next one in. */
  public Subscription take(Progress progress, String command) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    CompletableFuture<Void> ahead;
    synchronized (this) {
      ahead = last;
      last = CompletableFuture.allOf(ahead, done);
    }
    boolean taken = false;
    try {
      taken = progress.happens(ahead);
    } finally {
      if (!taken) {
        done.complete(null);
      }
    }
    if (!taken) {
      throw new Failure(TabError.TAB_BUSY, "The tab is still busy with `" + running + "`.");
    }
    running = command;
    return () -> done.complete(null);
  }

  public synchronized boolean isFree() {
    return last.isDone();
  }
}
