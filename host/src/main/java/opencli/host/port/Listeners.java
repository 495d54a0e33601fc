package opencli.host.port;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.host.progress.Subscription;

/** Listeners by event name. One that throws is logged and does not stop the others. */
public final class Listeners<T> {
  private static final Logger LOG = Logger.getLogger(Listeners.class.getName());

  private final Map<String, List<Consumer<T>>> byName = new ConcurrentHashMap<>();

  public Subscription add(String name, Consumer<T> listener) {
    List<Consumer<T>> listeners =
        byName.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>());
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  public void deliver(String name, T event) {
    for (Consumer<T> listener : byName.getOrDefault(name, List.of())) {
      try {
        listener.accept(event);
      } catch (RuntimeException e) {
        LOG.log(Level.SEVERE, "A listener for " + name + " failed", e);
      }
    }
  }
}
