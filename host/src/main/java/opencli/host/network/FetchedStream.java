package opencli.host.network;

import java.util.Base64;
import java.util.Map;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;

/**
 * An event stream that the page reads with fetch, whose first bytes come before we can ask for
 * them.
 */
final class FetchedStream {
  private static final CdpMethod<Buffered> STREAM =
      new CdpMethod<>("Network.streamResourceContent", Buffered.class);

  private record Buffered(String bufferedData) {}

  private final Exchange stream;
  private final EventStream events;

  private int missed;

  FetchedStream(Exchange stream, EventStream events) {
    this.stream = stream;
    this.events = events;
  }

  /** A stream that has already ended refuses this, and is then read as any other body. */
  void follow(CdpSession session, Runnable whenOpen) {
    var unused =
        session
            .send(STREAM, Map.of("requestId", stream.request.id()))
            .thenAccept(
                buffered -> {
                  whenOpen.run();
                  byte[] start = Base64.getDecoder().decode(buffered.bufferedData());
                  // While Chrome keeps bodies outside the page, it gives the start only once the
                  // stream has ended.
                  if (start.length < missed) {
                    stream.droppedMessages.incrementAndGet();
                  }
                  events.feed(start);
                });
  }

  void take(NetworkEvents.Data chunk) {
    String data = chunk.data();
    if (data == null) {
      missed += chunk.dataLength();
    } else {
      events.feed(Base64.getDecoder().decode(data));
    }
  }
}
