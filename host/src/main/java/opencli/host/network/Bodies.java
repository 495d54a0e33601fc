package opencli.host.network;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import opencli.host.cdp.CdpMethod;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/**
 * Brings bodies over from Chrome, which forgets them when the tab navigates or the debugger lets
 * go. Those of API calls come once the page has gone quiet; any other only when a command shows it.
 */
final class Bodies implements TabPart {
  private static final CdpMethod<Content> GET_BODY =
      new CdpMethod<>("Network.getResponseBody", Content.class);
  private static final CdpMethod<Posted> GET_POSTED =
      new CdpMethod<>("Network.getRequestPostData", Posted.class);

  private static final Duration QUIET = Duration.ofMillis(200);
  private static final int MAX_POSTPONEMENTS = 15;
  private static final int MAX_WAITING = 1000;
  private static final int AT_ONCE = 8;
  private static final int BEFORE_LEAVING = 40;

  /** A page that is busy, or shows a dialog, must not hold up a log read. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private record Content(String body, boolean base64Encoded) {}

  private record Posted(String postData, boolean base64Encoded) {}

  private final Tab tab;
  private final Deque<Exchange> waiting = new ArrayDeque<>();
  private final Map<Exchange, CompletableFuture<?>> coming = new ConcurrentHashMap<>();
  private volatile boolean stirred;
  private boolean draining;

  Bodies(Tab tab) {
    this.tab = tab;
  }

  static Bodies of(Tab tab) {
    return tab.part(Bodies.class);
  }

  @Override
  public synchronized void detached() {
    waiting.clear();
    coming.clear();
  }

  /** The page has loaded something, so it is not quiet. */
  synchronized void loaded(Exchange entry) {
    stirred = true;
    if (entry.isScripted() && entry.isData()) {
      waiting.add(entry);
      if (waiting.size() > MAX_WAITING) {
        waiting.removeFirst();
      }
      if (!draining) {
        draining = true;
        drainWhenQuiet(0);
      }
    }
  }

  /** The tab is about to show another document. */
  void rescue() {
    for (int i = 0; i < BEFORE_LEAVING; i++) {
      newest().ifPresent(this::bring);
    }
  }

  /** Brings these, newest first, for as long as the page keeps answering. */
  void await(Progress progress, List<Exchange> entries) {
    List<Exchange> missing = entries.stream().filter(Bodies::isMissing).toList();
    for (List<Exchange> group : Lists.partition(Lists.reverse(missing), AT_ONCE)) {
      CompletableFuture<?>[] replies =
          group.stream()
              .map(entry -> entries.size() == 1 ? ask(entry) : bring(entry))
              .toArray(CompletableFuture[]::new);
      if (!progress.atMost(PATIENCE).happens(CompletableFuture.allOf(replies))) {
        return;
      }
    }
  }

  private void drainWhenQuiet(int postponed) {
    stirred = false;
    CompletableFuture.delayedExecutor(QUIET.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              if (stirred && postponed < MAX_POSTPONEMENTS) {
                drainWhenQuiet(postponed + 1);
              } else {
                drain();
              }
            });
  }

  /** One at a time, so that a command's own calls never queue behind many. */
  private void drain() {
    for (Optional<Exchange> next = nextToDrain(); next.isPresent(); next = nextToDrain()) {
      CompletableFuture<?> reply = bring(next.get());
      if (!reply.isDone()) {
        var unused =
            reply
                .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .thenRun(this::drain);
        return;
      }
    }
  }

  private synchronized Optional<Exchange> nextToDrain() {
    draining = !waiting.isEmpty();
    return newest();
  }

  private synchronized Optional<Exchange> newest() {
    return Optional.ofNullable(waiting.pollLast());
  }

  @CanIgnoreReturnValue
  private CompletableFuture<?> bring(Exchange entry) {
    NetworkLog log = NetworkLog.of(tab);
    if (entry.body.equals(Body.IN_BROWSER) && log.hasNoRoomFor(entry)) {
      log.change(entry, () -> entry.body = Body.EVICTED);
    }
    return ask(entry);
  }

  private CompletableFuture<?> ask(Exchange entry) {
    if (!isMissing(entry)) {
      return CompletableFuture.completedFuture(null);
    }
    CompletableFuture<?> reply = coming.computeIfAbsent(entry, this::send);
    return reply.whenComplete((result, error) -> coming.remove(entry));
  }

  private CompletableFuture<?> send(Exchange entry) {
    NetworkLog log = NetworkLog.of(tab);
    Map<String, String> request = Map.of("requestId", entry.request.id());
    List<CompletableFuture<?>> replies = new ArrayList<>();
    if (entry.body.equals(Body.IN_BROWSER)) {
      replies.add(
          entry
              .session
              .send(GET_BODY, request)
              .thenApply(content -> decode(content.body(), content.base64Encoded()))
              .exceptionally(gone -> Body.FORGOTTEN)
              .thenAccept(body -> log.change(entry, () -> entry.body = body)));
    }
    if (entry.sent.equals(Body.IN_BROWSER)) {
      replies.add(
          entry
              .session
              .send(GET_POSTED, request)
              .thenApply(
                  posted -> checkWhole(entry, decode(posted.postData(), posted.base64Encoded())))
              .exceptionally(gone -> Body.FORGOTTEN)
              .thenAccept(body -> log.change(entry, () -> entry.sent = body)));
    }
    return CompletableFuture.allOf(replies.toArray(CompletableFuture[]::new));
  }

  private static boolean isMissing(Exchange entry) {
    return entry.body.equals(Body.IN_BROWSER) || entry.sent.equals(Body.IN_BROWSER);
  }

  private static Body decode(String content, boolean base64) {
    return (base64 ? Body.of(Base64.getDecoder().decode(content)) : Body.of(content)).capped();
  }

  private static Body checkWhole(Exchange entry, Body sent) {
    return entry.requestHeaders().get("content-length").equals(String.valueOf(sent.bytes().length))
        ? sent
        : sent.partial("Chrome leaves out the content of files.");
  }
}
