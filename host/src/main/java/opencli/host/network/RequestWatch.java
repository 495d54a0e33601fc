package opencli.host.network;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.network.NetworkEvents.Failed;
import opencli.host.network.NetworkEvents.Finished;
import opencli.host.network.NetworkEvents.PostPart;
import opencli.host.network.NetworkEvents.Received;
import opencli.host.network.NetworkEvents.Request;
import opencli.host.network.NetworkEvents.Response;
import opencli.host.network.NetworkEvents.SentCookie;
import opencli.host.network.NetworkEvents.WillBeSent;
import opencli.host.network.NetworkEvents.WireHeaders;
import opencli.host.port.Nothing;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** Turns the {@code Network} domain's events into entries of the log. */
final class RequestWatch implements TabPart {
  private static final CdpMethod<Nothing> ENABLE = CdpMethod.of("Network.enable");
  private static final CdpEvent<ChildAttached> CHILD_ATTACHED =
      new CdpEvent<>("Target.attachedToTarget", ChildAttached.class);
  private static final Map<String, Integer> BUFFERS =
      Map.of(
          "maxTotalBufferSize",
          64 << 20,
          "maxResourceBufferSize",
          20 << 20,
          "maxPostDataSize",
          256 << 10);
  private static final CdpMethod<Nothing> KEEP_BODIES =
      CdpMethod.of("Network.configureDurableMessages");
  private static final Map<String, Integer> DURABLE_BUFFERS =
      Map.of("maxTotalBufferSize", 32 << 20, "maxResourceBufferSize", 20 << 20);
  private static final int READ_WITHIN_MILLIS = 500;
  private static final int MAX_FOLLOWED = 5000;

  private record ChildAttached(String sessionId, TargetInfo targetInfo) {}

  private record TargetInfo(String type) {}

  /**
   * The hops under one of Chrome's request ids. The headers that really crossed the wire come in
   * events of their own, before or after the hop that they belong to.
   */
  private static final class Chain {
    final Deque<Headers> earlySent = new ArrayDeque<>(1);
    final Deque<Headers> earlyReceived = new ArrayDeque<>(1);
    final Deque<Exchange> lackSent = new ArrayDeque<>(1);
    final Deque<Exchange> lackReceived = new ArrayDeque<>(1);
    @Nullable Exchange hop;
    double began;
    boolean beingRead;
  }

  private final Tab tab;
  private final Map<String, Chain> chains = new LinkedHashMap<>();

  RequestWatch(Tab tab) {
    this.tab = tab;
    tab.on(CHILD_ATTACHED, RequestWatch::watchWorker);
    tab.on(NetworkEvents.WILL_BE_SENT, this::willBeSent);
    tab.on(NetworkEvents.SENT_HEADERS, (session, event) -> sentHeaders(event));
    tab.on(NetworkEvents.RECEIVED_HEADERS, (session, event) -> receivedHeaders(event));
    tab.on(NetworkEvents.RECEIVED, this::received);
    tab.on(NetworkEvents.DATA, (session, event) -> dataReceived(event.requestId()));
    tab.on(NetworkEvents.FINISHED, this::finished);
    tab.on(NetworkEvents.FAILED, (session, event) -> failed(event));
  }

  @Override
  public void attached(CdpSession session) {
    session.send(ENABLE, BUFFERS);
    if (session.isRoot()) {
      // Keeps bodies outside the page, where a navigation cannot take them. Older Chromes refuse.
      session.send(KEEP_BODIES, DURABLE_BUFFERS);
    }
  }

  @Override
  public synchronized void detached() {
    for (Chain chain : chains.values()) {
      Exchange hop = chain.hop;
      if (hop != null && !hop.ended) {
        end(hop, Body.unavailable("The debugger let go before the response had ended."));
      }
    }
    chains.clear();
  }

  @Override
  public synchronized void released() {
    chains.clear();
  }

  private static void watchWorker(CdpSession parent, ChildAttached child) {
    if (child.targetInfo().type().equals("worker")) {
      new CdpSession(parent.port(), parent.tabId(), child.sessionId()).send(ENABLE, BUFFERS);
    }
  }

  private synchronized void willBeSent(CdpSession session, WillBeSent event) {
    Request request = event.request();
    if (!request.url().startsWith("http")) {
      return;
    }
    Chain chain = chain(event.requestId());
    if (chain.hop != null && event.redirectResponse() != null) {
      redirected(chain, chain.hop, event.redirectResponse(), event);
    }
    String type = Objects.requireNonNullElse(event.type(), "Other");
    Exchange hop =
        log()
            .add(
                new Exchange.Request(
                    event.requestId(),
                    request.method(),
                    request.url(),
                    new Headers(request.headers()),
                    type,
                    event.documentURL(),
                    (long) (event.wallTime() * 1000)),
                posted(request),
                session);
    chain.hop = hop;
    chain.began = event.timestamp();
    chain.lackSent.add(hop);
    chain.lackReceived.add(hop);
    pair(chain);
    if (type.equals("Document")) {
      Bodies.of(tab).rescue();
    }
  }

  private void redirected(Chain chain, Exchange hop, Response response, WillBeSent next) {
    answer(hop, response, millis(chain, next.timestamp()));
    hop.tookMillis = hop.waitedMillis;
    if (hop.sent.equals(Body.IN_BROWSER)) {
      hop.sent = Body.unavailable("Chrome keeps no large body of a request that was redirected.");
    }
    end(hop, Body.unavailable("A redirect has no body."));
    if (!next.redirectHasExtraInfo()) {
      chain.lackSent.remove(hop);
      chain.lackReceived.remove(hop);
    }
  }

  private synchronized void sentHeaders(WireHeaders event) {
    Chain chain = chain(event.requestId());
    chain.earlySent.add(new Headers(event.headers()));
    pair(chain);
    Objects.requireNonNullElse(event.associatedCookies(), List.<SentCookie>of()).stream()
        .filter(sent -> sent.cookie().httpOnly())
        .forEach(sent -> log().secrets().noteValue(sent.cookie().value()));
  }

  private synchronized void receivedHeaders(WireHeaders event) {
    Chain chain = chain(event.requestId());
    chain.earlyReceived.add(new Headers(event.headers()));
    pair(chain);
  }

  private void pair(Chain chain) {
    while (!chain.earlySent.isEmpty() && !chain.lackSent.isEmpty()) {
      Exchange hop = chain.lackSent.removeFirst();
      Headers headers = chain.earlySent.removeFirst();
      log().change(hop, () -> hop.wireHeaders = headers);
    }
    while (!chain.earlyReceived.isEmpty() && !chain.lackReceived.isEmpty()) {
      Exchange hop = chain.lackReceived.removeFirst();
      Headers headers = chain.earlyReceived.removeFirst();
      log().change(hop, () -> hop.responseHeaders = hop.responseHeaders.with(headers));
    }
    Exchange last = chain.hop;
    if (last != null && last.ended && chain.lackSent.isEmpty() && chain.lackReceived.isEmpty()) {
      chains.remove(last.request.id());
    }
  }

  private synchronized void received(CdpSession session, Received event) {
    withHop(
        event.requestId(),
        (chain, hop) -> {
          answer(hop, event.response(), millis(chain, event.timestamp()));
          if (hop.contentType().equals("text/event-stream")) {
            tab.part(Streams.class).opened(session, hop);
          } else if (hop.request.type().equals("Fetch")
              && hop.responseHeaders.get("cache-control").contains("no-store")) {
            checkLater(chain, hop);
          }
        });
  }

  private void checkLater(Chain chain, Exchange hop) {
    CompletableFuture.delayedExecutor(READ_WITHIN_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
        .execute(() -> noteIfUnread(chain, hop));
  }

  /** Chrome never reports the end of an uncacheable response whose body the page ignores. */
  private synchronized void noteIfUnread(Chain chain, Exchange hop) {
    if (chain.beingRead && !hop.ended) {
      chain.beingRead = false;
      checkLater(chain, hop);
    } else if (!hop.ended) {
      log()
          .change(
              hop,
              () -> {
                hop.body = Body.unavailable("The page has not read it.");
                hop.unread = true;
              });
    }
  }

  private synchronized void dataReceived(String requestId) {
    withHop(requestId, (chain, hop) -> chain.beingRead = true);
  }

  private synchronized void finished(CdpSession session, Finished event) {
    withHop(
        event.requestId(),
        (chain, hop) -> {
          // A cross-site frame's document starts in its parent's session and ends in its own.
          hop.session = session;
          hop.wireSize = (long) event.encodedDataLength();
          hop.tookMillis = millis(chain, event.timestamp());
          end(hop, hasNoBody(hop) ? Body.EMPTY : Body.IN_BROWSER);
          Bodies.of(tab).loaded(hop);
          pair(chain);
        });
  }

  private synchronized void failed(Failed event) {
    withHop(
        event.requestId(),
        (chain, hop) -> {
          // Chrome reports a fetch with nothing to read as aborted.
          boolean whole = hop.response != null && hasNoBody(hop);
          hop.error = whole ? null : event.reason();
          hop.tookMillis = millis(chain, event.timestamp());
          end(hop, whole ? Body.EMPTY : Body.unavailable("The request did not complete."));
          pair(chain);
        });
  }

  private void answer(Exchange hop, Response response, long waited) {
    log()
        .change(
            hop,
            () -> {
              hop.response =
                  new Response(
                      response.status(),
                      response.statusText(),
                      Map.of(),
                      response.mimeType(),
                      response.protocol());
              hop.responseHeaders = new Headers(response.headers()).with(hop.responseHeaders);
              hop.waitedMillis = waited;
            });
  }

  private void end(Exchange hop, Body body) {
    log()
        .change(
            hop,
            () -> {
              hop.body = hop.streams && hop.droppedMessages.get() == 0 ? hop.body : body;
              hop.ended = true;
            });
  }

  private void withHop(String requestId, BiConsumer<Chain, Exchange> action) {
    Chain chain = chains.get(requestId);
    if (chain != null && chain.hop != null) {
      action.accept(chain, chain.hop);
    }
  }

  private Chain chain(String requestId) {
    if (chains.size() > MAX_FOLLOWED) {
      chains.remove(chains.keySet().iterator().next());
    }
    return chains.computeIfAbsent(requestId, id -> new Chain());
  }

  private NetworkLog log() {
    return NetworkLog.of(tab);
  }

  private static boolean hasNoBody(Exchange hop) {
    return hop.status() == 204
        || hop.request.method().equals("HEAD")
        || hop.request.type().equals("Preflight")
        || hop.responseHeaders.get("content-length").equals("0");
  }

  private static long millis(Chain chain, double timestamp) {
    return Math.max(0, Math.round((timestamp - chain.began) * 1000));
  }

  private static Body posted(Request request) {
    if (!request.hasPostData()) {
      return Body.EMPTY;
    }
    List<PostPart> parts = Objects.requireNonNullElse(request.postDataEntries(), List.of());
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    for (PostPart part : parts) {
      if (part.bytes() == null) {
        return Body.IN_BROWSER;
      }
      whole.writeBytes(Base64.getDecoder().decode(part.bytes()));
    }
    return parts.isEmpty() ? Body.IN_BROWSER : Body.of(whole.toByteArray()).capped();
  }
}
