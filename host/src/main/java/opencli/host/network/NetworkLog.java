package opencli.host.network;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import opencli.host.cdp.CdpSession;
import opencli.host.command.Call;
import opencli.host.logs.Capture;
import opencli.host.policy.Permits;
import opencli.host.redaction.Redactor;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** A tab's requests, in memory and within fixed bounds. The oldest give way. */
final class NetworkLog implements TabPart {
  private static final int MAX_ENTRIES = 5000;
  private static final long MAX_WEIGHT = 16 << 20;
  private static final long MAX_PAYLOAD = 32 << 20;
  private static final int MAX_MESSAGES = 1000;
  private static final int MESSAGE_OVERHEAD = 120;

  private final Tab tab;
  private final Keys keys = new Keys();
  private final Deque<Exchange> entries = new ArrayDeque<>();
  private final NavigableMap<Long, Exchange> withPayload = new TreeMap<>();

  private long started;
  private long reported;
  private long weight;
  private long payload;
  private long evicted;
  private long clearedAt;

  NetworkLog(Tab tab) {
    this.tab = tab;
  }

  static NetworkLog of(Tab tab) {
    return tab.part(NetworkLog.class);
  }

  @Override
  public void released() {
    clear();
  }

  /** Oldest first, without those of pages that the owner's policy keeps from the session. */
  List<Exchange> entries() {
    Permits permits = Permits.of(tab);
    Map<String, Boolean> readable = new HashMap<>();
    return snapshot().stream()
        .filter(entry -> readable.computeIfAbsent(entry.request.pageUrl(), permits::mayRead))
        .toList();
  }

  List<Exchange> since(long time) {
    return entries().stream().filter(entry -> entry.request.startedAt() >= time).toList();
  }

  synchronized List<Exchange.Message> messages(Exchange entry) {
    return List.copyOf(entry.messages);
  }

  synchronized long evicted() {
    return evicted;
  }

  synchronized long clearedAt() {
    return clearedAt;
  }

  synchronized long lastReported() {
    return reported;
  }

  /** One that knows the credentials which the tab has sent so far. */
  Redactor redactor(Call call) {
    Redactor redactor = secrets();
    for (Exchange entry : takeUnnoted()) {
      redactor.noteText(entry.request.url());
      for (Headers headers : List.of(entry.requestHeaders(), entry.responseHeaders)) {
        headers.list().forEach(field -> redactor.noteHeader(field.name(), field.value()));
      }
      entry
          .sent
          .json()
          .ifPresentOrElse(redactor::noteJson, () -> redactor.noteText(entry.sent.text()));
    }
    return redactor.unlessRevealedBy(call);
  }

  /** As it is, for adding to what it knows. */
  Redactor secrets() {
    return tab.part(Redactor.class);
  }

  @CanIgnoreReturnValue
  synchronized int clear() {
    int count = entries.size();
    while (!entries.isEmpty()) {
      evict(entries.removeFirst());
    }
    keys.clear();
    evicted = 0;
    clearedAt = System.currentTimeMillis();
    return count;
  }

  synchronized Exchange add(Exchange.Request request, Body sent, CdpSession session) {
    Exchange entry =
        new Exchange(++started, keys.next(request.method(), request.url(), sent), request, session);
    entries.add(entry);
    change(entry, () -> entry.sent = sent);
    return entry;
  }

  /** Makes a change to an entry, and then room for it. */
  synchronized void change(Exchange entry, Runnable change) {
    if (entry.evicted) {
      return;
    }
    int before = entry.sent.bytes().length + entry.body.bytes().length;
    change.run();
    if (entry.reported == 0 && (entry.ended || entry.streams || entry.unread)) {
      entry.reported = ++reported;
      Capture.of(tab).signal();
    }
    weight -= entry.weight;
    entry.weight =
        entry.request.url().length()
            + entry.request.pageUrl().length()
            + entry.request.headers().weight()
            + entry.wireHeaders.weight()
            + entry.responseHeaders.weight();
    weight += entry.weight;
    addPayload(entry, entry.sent.bytes().length + entry.body.bytes().length - before);
    while (entries.size() > MAX_ENTRIES || weight > MAX_WEIGHT) {
      evict(entries.removeFirst());
      evicted++;
    }
  }

  synchronized void addMessage(Exchange entry, Exchange.Message message) {
    if (entry.evicted) {
      return;
    }
    entry.messages.add(message);
    int added = weigh(message);
    // A socket gets no more room than one body, so that it cannot push out all the others.
    while (entry.messages.size() > MAX_MESSAGES
        || (entry.messages.size() > 1 && entry.payloadWeight + added > Body.MAX_BYTES)) {
      added -= weigh(entry.messages.removeFirst());
      entry.droppedMessages.incrementAndGet();
    }
    addPayload(entry, added);
  }

  /** Whether a body would be dropped as soon as it came, being older than all that are held. */
  synchronized boolean hasNoRoomFor(Exchange entry) {
    return payload + Math.min(entry.wireSize, Body.MAX_BYTES) > MAX_PAYLOAD
        && withPayload.headMap(entry.number).isEmpty();
  }

  private synchronized List<Exchange> snapshot() {
    return List.copyOf(entries);
  }

  private synchronized List<Exchange> takeUnnoted() {
    List<Exchange> unnoted = entries.stream().filter(entry -> !entry.secretsNoted).toList();
    unnoted.forEach(entry -> entry.secretsNoted = entry.ended);
    return unnoted;
  }

  private void addPayload(Exchange entry, int bytes) {
    entry.payloadWeight += bytes;
    payload += bytes;
    if (entry.payloadWeight > 0) {
      withPayload.put(entry.number, entry);
    }
    while (payload > MAX_PAYLOAD) {
      // The one that has just come stays, since a command may be waiting to show it.
      dropPayload(
          withPayload.values().stream()
              .filter(older -> !older.equals(entry))
              .findFirst()
              .orElse(entry));
    }
  }

  private void dropPayload(Exchange entry) {
    withPayload.remove(entry.number);
    payload -= entry.payloadWeight;
    entry.payloadWeight = 0;
    entry.droppedMessages.addAndGet(entry.messages.size());
    entry.messages.clear();
    entry.sent = entry.sent.bytes().length > 0 ? Body.EVICTED : entry.sent;
    entry.body = entry.body.bytes().length > 0 ? Body.EVICTED : entry.body;
  }

  private void evict(Exchange entry) {
    dropPayload(entry);
    weight -= entry.weight;
    entry.evicted = true;
  }

  private static int weigh(Exchange.Message message) {
    return message.data().bytes().length + MESSAGE_OVERHEAD;
  }
}
