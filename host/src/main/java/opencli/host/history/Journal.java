package opencli.host.history;

import com.google.common.collect.EvictingQueue;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The latest commands. They are worked out and written behind, so no command waits for the disk.
 */
final class Journal {
  private static final int KEPT = 5000;
  private static final Duration WRITE_DELAY = Duration.ofMillis(50);

  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("history").setDaemon(true).build());
  private final BlockingQueue<Supplier<Entry>> arrived = new LinkedBlockingQueue<>();
  private final AtomicBoolean writeIsDue = new AtomicBoolean();
  private final Queue<Entry> latest = EvictingQueue.create(KEPT);
  private final Queue<Entry> unwritten = EvictingQueue.create(KEPT);
  private @Nullable AuditLog log;
  private boolean loaded;

  synchronized void open(AuditLog opened) {
    log = opened;
  }

  void add(Supplier<Entry> entry) {
    arrived.add(entry);
    if (!writeIsDue.getAndSet(true)) {
      var unused = writer.schedule(this::flush, WRITE_DELAY.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  /** Oldest first, with those of earlier hosts. */
  synchronized List<Entry> entries() {
    flush();
    if (!loaded && log != null) {
      // Put off until now, because most hosts are never asked.
      List<Entry> written = log.last(KEPT);
      if (written.size() + unwritten.size() > latest.size()) {
        latest.clear();
        latest.addAll(written);
        latest.addAll(unwritten);
      }
      loaded = true;
    }
    return List.copyOf(latest);
  }

  /** What cannot be written now is tried again with the next entry. */
  synchronized void flush() {
    writeIsDue.set(false);
    for (Supplier<Entry> next = arrived.poll(); next != null; next = arrived.poll()) {
      Entry entry = next.get();
      latest.add(entry);
      unwritten.add(entry);
    }
    if (log != null && !unwritten.isEmpty() && log.append(List.copyOf(unwritten))) {
      unwritten.clear();
    }
  }

  synchronized boolean isBehind() {
    return !unwritten.isEmpty();
  }
}
