package opencli.host.logs;

import com.google.common.collect.EvictingQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import opencli.host.cdp.CdpSession;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** When a tab's logs were not being kept, and the means to wait for their next entry. */
public final class Capture implements TabPart {
  public static final Param<Boolean> FOLLOW =
      Param.flag("follow", "Print each new entry as a line, until Ctrl-C or --timeout.");

  private static final int MAX_GAPS = 5;
  private static final Duration RESUMING = Duration.ofSeconds(1);
  private static final Duration ENDLESS = Duration.ofDays(365);

  /** A time without the debugger. It has no end while it lasts. */
  public record Gap(String from, @Nullable String to) {}

  private record Closed(long from, long to) {}

  private final Tab tab;
  private final Queue<Closed> gaps = EvictingQueue.create(MAX_GAPS);
  private CompletableFuture<Void> changed = new CompletableFuture<>();
  private long detachedAt;
  private volatile boolean released;
  private volatile long lastAction;

  public Capture(Tab tab) {
    this.tab = tab;
  }

  public static Capture of(Tab tab) {
    return tab.part(Capture.class);
  }

  @Override
  public synchronized void attached(CdpSession session) {
    if (session.isRoot() && detachedAt > 0) {
      gaps.add(new Closed(detachedAt, System.currentTimeMillis()));
      detachedAt = 0;
    }
  }

  @Override
  public synchronized void detached() {
    detachedAt = System.currentTimeMillis();
    signal();
  }

  @Override
  public void released() {
    released = true;
    signal();
  }

  /** When the session last began to act or navigate; 0 if it never has. */
  public long lastAction() {
    return lastAction;
  }

  public void actionBegins() {
    lastAction = System.currentTimeMillis();
  }

  /** Wakes whoever waits for a log to change. */
  public synchronized void signal() {
    changed.complete(null);
    changed = new CompletableFuture<>();
  }

  /** The gaps that end after a time; null if there are none, which leaves their key out. */
  public synchronized @Nullable List<Gap> gapsSince(long time) {
    List<Gap> found = new ArrayList<>();
    gaps.stream()
        .filter(gap -> gap.to() >= time)
        .forEach(gap -> found.add(new Gap(TimeWindow.iso(gap.from()), TimeWindow.iso(gap.to()))));
    if (detachedAt > 0) {
      found.add(new Gap(TimeWindow.iso(detachedAt), null));
    }
    return found.isEmpty() ? null : found;
  }

  /** Attaches again if the debugger has let go, so that the logs go on. */
  public void resume(Progress progress) {
    if (!tab.isAttached()) {
      try {
        tab.ready(progress.atMost(RESUMING));
      } catch (Failure notNow) {
        // What was captured can still be read, and the reply states the gap.
        progress.checkCancelled();
      }
    }
  }

  /** Looks each time that a log changes. Empty at the deadline. */
  public <T> Optional<T> await(Progress progress, Supplier<Optional<T>> look) {
    while (true) {
      CompletableFuture<Void> next = next();
      if (released) {
        tab.ready(progress);
      }
      resume(progress);
      Optional<T> found = look.get();
      if (found.isPresent() || progress.isExpired()) {
        return found;
      }
      (tab.isAttached() ? progress : progress.atMost(RESUMING)).happens(next);
    }
  }

  /**
   * Streams whatever {@code fresh} returns each time, until the caller or its deadline says stop.
   */
  public Reply follow(Call call, Supplier<List<?>> fresh) {
    AtomicInteger count = new AtomicInteger();
    call.caller().status("Following; Ctrl-C stops.");
    await(
        call.progress().phase(ENDLESS),
        () -> {
          for (Object line : fresh.get()) {
            call.caller().emit(line);
            count.incrementAndGet();
          }
          return Optional.empty();
        });
    return Reply.text("", Fields.of("followed", count.get()));
  }

  private synchronized CompletableFuture<Void> next() {
    return changed;
  }
}
