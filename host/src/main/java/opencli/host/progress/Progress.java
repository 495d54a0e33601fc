package opencli.host.progress;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;

/** A command's deadline, its cancellation, and whether it may have changed anything yet. */
public final class Progress {
  /** An attempt that began in time may finish, so that a zero timeout means "check now". */
  private static final Duration REPLY_GRACE = Duration.ofSeconds(1);

  private final Duration limit;
  private volatile long deadline;
  private final boolean setByCaller;
  private final Cancellation cancellation;
  private final Trail trail;

  /** What the phases of one command share. */
  private static final class Trail {
    volatile String step = "waiting for the browser";
    volatile boolean mayHaveActed;
  }

  private Progress(Duration limit, boolean setByCaller, Cancellation cancellation, Trail trail) {
    this.limit = limit;
    this.deadline = System.nanoTime() + limit.toNanos();
    this.setByCaller = setByCaller;
    this.cancellation = cancellation;
    this.trail = trail;
  }

  /** A default limit, which a {@link #phase} may replace. */
  public static Progress byDefault(Duration limit, Cancellation cancellation) {
    return new Progress(limit, false, cancellation, new Trail());
  }

  /** The caller's {@code --timeout}, which bounds every phase. */
  public static Progress byCaller(Duration limit, Cancellation cancellation) {
    return new Progress(limit, true, cancellation, new Trail());
  }

  /** For work of the host's own, which no caller waits on. */
  public static Progress unattended(Duration limit) {
    return byDefault(limit, new Cancellation());
  }

  /** A part of the command with a default limit of its own, unless the caller set the deadline. */
  public Progress phase(Duration defaultLimit) {
    return setByCaller ? this : new Progress(defaultLimit, false, cancellation, trail);
  }

  /** The same command, given up after {@code most} if that comes sooner. */
  public Progress atMost(Duration most) {
    return most.compareTo(remaining()) < 0 ? new Progress(most, true, cancellation, trail) : this;
  }

  /** The same deadline, for looking at the page after a write. Reads may be tried again. */
  public Progress forReading() {
    return new Progress(remaining(), setByCaller, cancellation, new Trail());
  }

  /** A command run by this one: it has its own limit, within a deadline that the caller set. */
  public Progress nested(Duration ownLimit, boolean ownSetByCaller) {
    boolean capped = setByCaller && remaining().compareTo(ownLimit) < 0;
    return new Progress(
        capped ? remaining() : ownLimit, capped || ownSetByCaller, cancellation, new Trail());
  }

  /** Time that the owner took to answer does not count against a default limit. */
  public synchronized void extend(Duration by) {
    if (!setByCaller) {
      deadline += by.toNanos();
    }
  }

  public Duration remaining() {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }

  public boolean isExpired() {
    return deadline - System.nanoTime() <= 0;
  }

  /** Names what is going on, as "waiting for ...", for the message of a timeout. */
  public void step(String doing) {
    trail.step = doing;
  }

  /** Set just before a write is sent; cleared only on proof that it did not land. */
  public void mayHaveActed(boolean acted) {
    trail.mayHaveActed = acted;
  }

  public boolean mayHaveActed() {
    return trail.mayHaveActed;
  }

  /** Waits for the reply to a request, and throws what it failed with. */
  @CanIgnoreReturnValue
  public <T> T await(CompletableFuture<T> reply) {
    if (!isAnswered(reply)) {
      throw timeout();
    }
    try {
      return reply.join();
    } catch (CompletionException e) {
      throw Failure.from(e);
    }
  }

  /** Waits for the reply to a request that the command can do without. */
  public boolean isAnswered(CompletableFuture<?> reply) {
    return completes(reply, Duration.ofNanos(deadline - System.nanoTime()).plus(REPLY_GRACE));
  }

  /** Waits for something that may never happen. False at the deadline. */
  public boolean happens(CompletableFuture<?> event) {
    return completes(event, remaining());
  }

  /** Sleeps, but not past the deadline. */
  public void pause(Duration time) {
    atMost(time).happens(new CompletableFuture<Void>());
  }

  public void checkCancelled() {
    if (cancellation.isCancelled()) {
      throw cancelled();
    }
  }

  public Failure timeout() {
    return new Failure(
        CommonError.TIMEOUT, "Gave up after " + limit.toMillis() + " ms while " + trail.step + ".");
  }

  private boolean completes(CompletableFuture<?> future, Duration within) {
    if (!future.isDone()) {
      CountDownLatch wake = new CountDownLatch(1);
      var unused = future.whenComplete((result, error) -> wake.countDown());
      try (Subscription listening = cancellation.onCancel(wake::countDown)) {
        wake.await(within.toNanos(), TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw cancelled();
      }
    }
    checkCancelled();
    return future.isDone();
  }

  private static Failure cancelled() {
    return new Failure(CommonError.CANCELLED, "The caller cancelled the command.");
  }
}
