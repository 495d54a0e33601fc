package opencli.host.lease;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Acts on a session that has run no command for a while, and never during one. */
final class IdleTimers implements AutoCloseable {
  private final ScheduledThreadPoolExecutor scheduler =
      new ScheduledThreadPoolExecutor(
          1, new ThreadFactoryBuilder().setNameFormat("idle").setDaemon(true).build());
  private final Map<String, Integer> running = new HashMap<>();
  private final Map<String, Future<?>> timers = new HashMap<>();

  IdleTimers() {
    scheduler.setRemoveOnCancelPolicy(true);
  }

  synchronized void commandStarted(String session) {
    running.merge(session, 1, Integer::sum);
    Future<?> timer = timers.remove(session);
    if (timer != null) {
      timer.cancel(false);
    }
  }

  synchronized void commandEnded(String session, Duration limit, Runnable whenIdle) {
    if (running.computeIfPresent(session, (name, count) -> count == 1 ? null : count - 1) == null
        && !scheduler.isShutdown()) {
      timers.put(
          session,
          scheduler.schedule(
              () -> fire(session, whenIdle), limit.toMillis(), TimeUnit.MILLISECONDS));
    }
  }

  private synchronized void fire(String session, Runnable whenIdle) {
    if (timers.remove(session) != null) {
      whenIdle.run();
    }
  }

  @Override
  public synchronized void close() {
    scheduler.shutdownNow();
  }
}
