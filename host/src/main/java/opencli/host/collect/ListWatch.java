package opencli.host.collect;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import opencli.host.aftermath.Traffic;
import opencli.host.command.Call;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** Looks at a list until it has changed and settled, or until nothing more can be expected. */
final class ListWatch {
  private static final PageFunction<Sample> SAMPLE = new PageFunction<>("sampleList", Sample.class);

  /** How many times the patience we wait while the page shows or fetches something. */
  private static final int WHILE_LOADING = 8;

  /** What a look means to whoever is waiting. */
  enum News {
    /** What was waited for is there, once it has held still for a frame. */
    ARRIVED,
    /** Something is there, and more may follow it shortly. */
    ARRIVING,
    NONE,
    /** Items say that they are loading. */
    PROMISED
  }

  /**
   * @param scrollTo where to scroll before looking
   */
  record Look(long known, @Nullable Double scrollTo, boolean moved) {}

  private record Request(
      String css,
      List<Field> fields,
      boolean scrolling,
      long known,
      @Nullable Double scrollTo,
      boolean moved) {}

  private final Call call;
  private final Plan plan;
  private final Traffic traffic;
  private final Instant began = Instant.now();

  /** A request that has outlasted one wait is a long poll, and must not hold up the next. */
  private Instant lastWaitEnded = Instant.now();

  ListWatch(Call call, Plan plan) {
    this.call = call;
    this.plan = plan;
    traffic = call.tab().part(Traffic.class);
  }

  /** Returns the last look, whatever it showed. */
  Sample await(Look first, Function<Sample, News> judge) {
    Stopwatch waited = Stopwatch.createStarted();
    Stopwatch still = Stopwatch.createStarted();
    Stopwatch idle = Stopwatch.createStarted();
    Sample earlier = look(first);
    while (true) {
      Sample sample = look(new Look(first.known(), null, first.moved()));
      News news = judge.apply(sample);
      boolean moving = !sample.isStillSince(earlier);
      boolean loading =
          (news == News.NONE ? mayStillAnswer() : isFetching())
              || sample.busy()
              || news == News.PROMISED;
      if (moving) {
        still.reset().start();
      }
      if (loading) {
        idle.reset().start();
      }
      if (isOver(news, moving, waited.elapsed(), still.elapsed(), idle.elapsed())) {
        lastWaitEnded = Instant.now();
        return sample;
      }
      if (waited.elapsed().toMillis() > 100) {
        call.progress().pause(Duration.ofMillis(30));
      }
      earlier = sample;
    }
  }

  private boolean isOver(
      News news, boolean moving, Duration waited, Duration still, Duration idle) {
    Duration patience = plan.patience();
    boolean overdue = waited.compareTo(patience) >= 0;
    if (waited.compareTo(patience.multipliedBy(WHILE_LOADING)) >= 0) {
      return true;
    }
    return switch (news) {
      case ARRIVED -> overdue || (!moving && !isFetching());
      case ARRIVING ->
          overdue
              ? !moving || idle.compareTo(patience) >= 0
              : still.compareTo(patience.dividedBy(8)) >= 0
                  && idle.compareTo(patience.dividedBy(8)) >= 0;
      case NONE -> overdue && idle.compareTo(patience.dividedBy(2)) >= 0;
      case PROMISED -> false;
    };
  }

  private boolean isFetching() {
    return traffic.startedSince(lastWaitEnded) > 0;
  }

  /** Before the list is taken to have ended, a request from an earlier step gets its full time. */
  private boolean mayStillAnswer() {
    Instant oldest = Instant.now().minus(plan.patience().multipliedBy(WHILE_LOADING));
    return traffic.startedSince(Comparators.max(began, oldest)) > 0;
  }

  private Sample look(Look look) {
    Progress progress = call.progress();
    progress.step("collecting");
    if (progress.isExpired()) {
      throw progress.timeout();
    }
    Request request =
        new Request(
            plan.css(), plan.fields(), plan.scroll(), look.known(), look.scrollTo(), look.moved());
    // Our own clicks are over, so a page that is still being replaced is only a reason to look
    // again.
    Progress reading = progress.nested(Duration.ofSeconds(30), false);
    Page page = Page.of(call.tab());
    return Attempt.repeat(
        reading,
        () ->
            page.attempt(
                reading,
                () -> frame(reading).then(frame -> page.once(reading, frame, SAMPLE, request))));
  }

  private Attempt<Frame> frame(Progress progress) {
    return plan.frame() == null
        ? Attempt.done(call.tab().frames().main())
        : Targets.frame(progress, call.tab(), plan.frame());
  }
}
