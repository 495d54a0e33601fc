package opencli.host.progress;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The caller's way to stop a command: Ctrl-C, a closed connection, an MCP cancellation. */
public final class Cancellation {
  private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
    listeners.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Runs the listener, at least once, when the command is cancelled or if it already was. */
  public Subscription onCancel(Runnable listener) {
    listeners.add(listener);
    if (cancelled) {
      listener.run();
    }
    return () -> listeners.remove(listener);
  }
}
