package opencli.host.network;

import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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
  private final CompletableFuture<Void> caughtUp = new CompletableFuture<>();
  private CompletableFuture<Void> fed = caughtUp;
  private int missed;

  FetchedStream(Exchange stream, EventStream events) {
    this.stream = stream;
    this.events = events;
  }

  /** A stream that has already ended refuses this, and is then read as any other body. */
  void follow(CdpSession session, Runnable whenOpen) {
    Map<String, String> request = Map.of("requestId", stream.request.id());
    var unused =
        session
            .send(STREAM, request)
            .thenCompose(
                buffered -> {
                  whenOpen.run();
                  byte[] start = Base64.getDecoder().decode(buffered.bufferedData());
                  // While Chrome keeps bodies outside the page, it has the start only there.
                  return start.length >= missed
                      ? CompletableFuture.completedFuture(start)
                      : session
                          .send(Bodies.GET_BODY, request)
                          .handle(
                              (content, gone) ->
                                  content == null
                                      ? start
                                      : Bodies.decode(content.body(), content.base64Encoded())
                                          .bytes());
                })
            .thenAccept(this::catchUp);
  }

  void take(NetworkEvents.Data chunk) {
    String data = chunk.data();
    if (data == null) {
      missed += chunk.dataLength();
    } else {
      fed = fed.thenRun(() -> events.feed(Base64.getDecoder().decode(data)));
    }
  }

  private void catchUp(byte[] start) {
    if (start.length < missed) {
      stream.droppedMessages.incrementAndGet();
    }
    events.feed(Arrays.copyOf(start, Math.min(start.length, missed)));
    caughtUp.complete(null);
  }
}
