package opencli.host.network;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import opencli.host.cdp.CdpSession;
import org.jspecify.annotations.Nullable;

/**
 * One request and what came of it. Each hop of a redirect is one. Only {@link NetworkLog} and its
 * helpers change it, under the log's lock; any thread reads it.
 */
final class Exchange {
  private static final Set<String> SCRIPTED = Set.of("XHR", "Fetch", "WebSocket", "EventSource");
  private static final Pattern DATA_TYPE = Pattern.compile("json|xml|text/plain|javascript");
  private static final Pattern ASSET =
      Pattern.compile("(?i)\\.(?:m?js|css|png|jpe?g|gif|webp|svg|woff2?|ico|map)$");
  private static final Pattern TELEMETRY =
      Pattern.compile("(?i)analytics|tracking|telemetry|beacon|pixel|gtag|fbevents");

  /**
   * @param headers those that the page set
   * @param type Chrome's resource type
   * @param pageUrl the document that made it
   */
  record Request(
      String id,
      String method,
      String url,
      Headers headers,
      String type,
      String pageUrl,
      long startedAt) {}

  /** A WebSocket frame or a server-sent event. */
  record Message(long at, boolean sent, @Nullable String event, Body data) {}

  final long number;
  final String key;
  final Request request;
  final Deque<Message> messages = new ArrayDeque<>();

  volatile CdpSession session;
  volatile Body sent = Body.EMPTY;
  volatile Body body = Body.unavailable("The response has not arrived yet.");
  volatile Headers wireHeaders = Headers.NONE;
  volatile Headers responseHeaders = Headers.NONE;
  volatile NetworkEvents.@Nullable Response response;
  volatile @Nullable String error;
  volatile long wireSize;
  volatile long waitedMillis;
  volatile long tookMillis;
  volatile boolean ended;
  volatile boolean streams;
  volatile boolean unread;
  final AtomicInteger droppedMessages = new AtomicInteger();

  /** The order in which exchanges got an outcome to report; 0 until then. */
  volatile long reported;

  int weight;
  int payloadWeight;
  boolean evicted;
  boolean secretsNoted;

  Exchange(long number, String key, Request request, CdpSession session) {
    this.number = number;
    this.key = key;
    this.request = request;
    this.session = session;
  }

  /** 0 if no response came. */
  int status() {
    NetworkEvents.Response known = response;
    return known == null ? 0 : known.status();
  }

  String contentType() {
    NetworkEvents.Response known = response;
    return known == null ? "" : known.mimeType();
  }

  /** As they were sent, cookies included. */
  Headers requestHeaders() {
    return request.headers().with(wireHeaders);
  }

  /** A body that the page chose not to read to its end is no failure. */
  boolean failed() {
    return status() >= 400 || (error != null && (status() == 0 || !wasCancelled()));
  }

  boolean wasCancelled() {
    return "net::ERR_ABORTED".equals(error);
  }

  /** Given up by the page before any response, as a search box does with each new key. */
  boolean wasAbandoned() {
    return wasCancelled() && status() == 0;
  }

  /** Whether its failure would say nothing about the page. */
  boolean isNoise() {
    return isTelemetry() || request.url().endsWith("/favicon.ico");
  }

  boolean isScripted() {
    return SCRIPTED.contains(request.type());
  }

  boolean isTelemetry() {
    return TELEMETRY.matcher(hostAndPath()).find();
  }

  /** Whether it looks like a call to the site's API, which is what a listing shows by default. */
  boolean isData() {
    return (isScripted() || DATA_TYPE.matcher(contentType()).find())
        && !contentType().startsWith("image/")
        && !request.type().equals("Preflight")
        && !ASSET.matcher(hostAndPath()).find()
        && !isTelemetry();
  }

  private String hostAndPath() {
    int query = request.url().indexOf('?');
    return query < 0 ? request.url() : request.url().substring(0, query);
  }
}
