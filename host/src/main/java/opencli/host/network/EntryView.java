package opencli.host.network;

import com.google.common.base.Ascii;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import opencli.host.command.Call;
import opencli.host.json.Fields;
import opencli.host.logs.TimeWindow;
import opencli.host.redaction.Redactor;

/** The ways in which an entry of the log is printed. */
record EntryView(NetworkLog log, Redactor redactor) {
  private static final int URL_IN_LIST = 500;

  static EntryView of(Call call) {
    NetworkLog log = NetworkLog.of(call.tab());
    return new EntryView(log, log.redactor(call));
  }

  String key(Exchange entry) {
    return redactor.text(entry.key);
  }

  String shortUrl(Exchange entry) {
    return Ascii.truncate(redactor.url(entry.request.url()), URL_IN_LIST, "...");
  }

  Fields line(Exchange entry) {
    Body body = entry.body;
    int messages = log.messages(entry).size() + entry.droppedMessages.get();
    return Fields.of("key", key(entry))
        .and("method", entry.request.method())
        .and("timestamp", TimeWindow.iso(entry.request.startedAt()))
        .and("status", entry.status())
        .and("url", shortUrl(entry))
        .and("ct", entry.contentType())
        .and("size", body.hasContent() ? body.outline().size() : entry.wireSize)
        .and("error", entry.error)
        .flag("pending", entry.reported == 0)
        .and("message_count", entry.streams ? messages : null)
        .flag("body_truncated", body.state() == Body.State.PARTIAL);
  }

  Fields summary(Exchange entry) {
    Body body = entry.body;
    Map<String, String> shape = new LinkedHashMap<>();
    // Some APIs use a token as a key.
    body.outline().shape().forEach((path, type) -> shape.put(redactor.url(path), type));
    return line(entry).and("shape", shape).and("body_state", body.state());
  }

  Fields raw(Exchange entry, BodyView view) {
    return line(entry).andAll(view.show("body", entry.body, entry.contentType(), redactor));
  }

  Fields detail(Exchange entry, BodyView view) {
    // Built first, so that a token which this response hands out is known when the rest is masked.
    Fields body = view.show("body", entry.body, entry.contentType(), redactor);
    if (view.path() != null || view.offset() > 0) {
      return Fields.of("key", key(entry)).and("status", entry.status()).andAll(body);
    }
    Headers sent = entry.requestHeaders();
    Fields detail =
        summary(entry)
            .and("url", redactor.url(entry.request.url()))
            .and("type", Ascii.toLowerCase(entry.request.type()))
            .and("duration_ms", entry.ended ? entry.tookMillis : null)
            .and("request_headers", sent.masked(redactor).fields());
    if (!entry.sent.equals(Body.EMPTY)) {
      detail.andAll(
          view.whole().show("request_body", entry.sent, sent.get("content-type"), redactor));
    }
    return detail
        .and("response_headers", entry.responseHeaders.masked(redactor).fields())
        .andAll(body);
  }

  /** The newest messages that fit, before the one numbered {@code before}. */
  Fields messages(Exchange entry, BodyView view, int limit, int before) {
    List<Exchange.Message> kept = log.messages(entry);
    int dropped = entry.droppedMessages.get();
    int end = Math.max(0, Math.min(kept.size(), before - dropped - 1));
    Deque<Fields> shown = new ArrayDeque<>();
    long room = view.max();
    for (int i = end - 1; i >= 0 && shown.size() < limit && room > 0; i--) {
      Exchange.Message message = kept.get(i);
      room -= message.data().bytes().length;
      shown.addFirst(
          Fields.of("n", dropped + i + 1)
              .and("timestamp", TimeWindow.iso(message.at()))
              .and("direction", message.sent() ? "sent" : "received")
              .and("event", message.event())
              .andAll(view.whole().show("data", message.data(), "", redactor)));
    }
    return Fields.of("messages", shown)
        .and("messages_omitted", end > shown.size() ? end - shown.size() : null)
        .and("messages_evicted", dropped > 0 ? dropped : null);
  }
}
