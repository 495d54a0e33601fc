package opencli.host.network;

import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import opencli.host.cdp.CdpSession;
import opencli.host.network.NetworkEvents.Greeting;
import opencli.host.network.NetworkEvents.Handshake;
import opencli.host.network.NetworkEvents.Payload;
import opencli.host.network.NetworkEvents.Response;
import opencli.host.network.NetworkEvents.SocketCreated;
import opencli.host.network.NetworkEvents.SocketFrame;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** Records the messages of WebSockets and event streams. */
final class Streams implements TabPart {

  private static final Body AS_MESSAGES = Body.unavailable("It is a stream; see its messages.");
  private static final int TEXT_FRAME = 1;
  private static final int BINARY_FRAME = 2;

  private final Tab tab;
  private final Map<String, Exchange> open = new ConcurrentHashMap<>();
  private final Map<String, FetchedStream> fetched = new ConcurrentHashMap<>();

  Streams(Tab tab) {
    this.tab = tab;
    tab.on(NetworkEvents.SOCKET_CREATED, this::socketCreated);
    tab.on(NetworkEvents.SOCKET_OPENED, (session, event) -> socketOpened(event));
    tab.on(NetworkEvents.SOCKET_SENT, (session, event) -> frame(event, true));
    tab.on(NetworkEvents.SOCKET_RECEIVED, (session, event) -> frame(event, false));
    tab.on(
        NetworkEvents.SOCKET_FAILED,
        (session, event) -> ended(event.requestId(), event.errorMessage()));
    tab.on(NetworkEvents.SOCKET_CLOSED, (session, event) -> ended(event.requestId(), null));
    tab.on(
        NetworkEvents.SERVER_EVENT,
        (session, event) ->
            add(open.get(event.requestId()), false, event.eventName(), Body.of(event.data())));
    tab.on(
        NetworkEvents.DATA,
        (session, event) ->
            Optional.ofNullable(fetched.get(event.requestId()))
                .ifPresent(stream -> stream.take(event)));
  }

  @Override
  public void detached() {
    open.keySet().forEach(id -> ended(id, null));
    fetched.clear();
  }

  /**
   * Chrome parses the events of an {@code EventSource}; a stream read with fetch is parsed here.
   */
  void opened(CdpSession session, Exchange stream) {
    forgetEnded();
    open.put(stream.request.id(), stream);
    if (stream.request.type().equals("EventSource")) {
      markOpen(stream);
      return;
    }
    FetchedStream reader =
        new FetchedStream(
            stream, new EventStream((name, data) -> add(stream, false, name, Body.of(data))));
    fetched.put(stream.request.id(), reader);
    reader.follow(session, () -> markOpen(stream));
  }

  private void markOpen(Exchange stream) {
    NetworkLog.of(tab)
        .change(
            stream,
            () -> {
              stream.streams = true;
              stream.body = AS_MESSAGES;
            });
  }

  private void socketCreated(CdpSession session, SocketCreated event) {
    forgetEnded();
    Exchange.Request request =
        new Exchange.Request(
            event.requestId(),
            "GET",
            event.url(),
            Headers.NONE,
            "WebSocket",
            tab.frames().main().url(),
            System.currentTimeMillis());
    open.put(event.requestId(), NetworkLog.of(tab).add(request, Body.EMPTY, session));
  }

  private void socketOpened(Handshake event) {
    Exchange socket = open.get(event.requestId());
    if (socket != null) {
      Greeting greeting = event.response();
      socket.response = new Response(greeting.status(), greeting.statusText(), Map.of(), "", null);
      socket.responseHeaders = new Headers(greeting.headers());
      socket.wireHeaders =
          new Headers(Objects.requireNonNullElse(greeting.requestHeaders(), Map.of()));
      markOpen(socket);
    }
  }

  private void frame(SocketFrame event, boolean sent) {
    Payload frame = event.response();
    if (frame.opcode() == TEXT_FRAME) {
      add(open.get(event.requestId()), sent, null, Body.of(frame.payloadData()));
    } else if (frame.opcode() == BINARY_FRAME) {
      add(
          open.get(event.requestId()),
          sent,
          null,
          Body.of(Base64.getDecoder().decode(frame.payloadData())));
    }
  }

  private void ended(String requestId, @Nullable String error) {
    Exchange stream = open.remove(requestId);
    if (stream != null) {
      NetworkLog.of(tab)
          .change(
              stream,
              () -> {
                stream.error = error;
                stream.ended = true;
              });
    }
  }

  private void add(@Nullable Exchange stream, boolean sent, @Nullable String name, Body data) {
    if (stream != null) {
      NetworkLog.of(tab)
          .addMessage(
              stream, new Exchange.Message(System.currentTimeMillis(), sent, name, data.capped()));
    }
  }

  private void forgetEnded() {
    open.values().removeIf(stream -> stream.ended || stream.evicted);
    fetched.keySet().retainAll(open.keySet());
  }
}
