package opencli.host.network;

import java.util.List;
import java.util.Map;
import opencli.host.cdp.CdpEvent;
import org.jspecify.annotations.Nullable;

/** The events of the {@code Network} domain that the log follows. */
final class NetworkEvents {
  record Request(
      String url,
      String method,
      Map<String, String> headers,
      boolean hasPostData,
      @Nullable List<PostPart> postDataEntries) {}

  /** A file or a blob has no bytes here. */
  record PostPart(@Nullable String bytes) {}

  record Response(
      int status,
      String statusText,
      Map<String, String> headers,
      String mimeType,
      @Nullable String protocol) {}

  record WillBeSent(
      String requestId,
      String documentURL,
      Request request,
      double timestamp,
      double wallTime,
      boolean redirectHasExtraInfo,
      @Nullable Response redirectResponse,
      @Nullable String type) {}

  record Received(String requestId, double timestamp, Response response) {}

  record WireHeaders(
      String requestId,
      Map<String, String> headers,
      @Nullable List<SentCookie> associatedCookies) {}

  record SentCookie(Cookie cookie) {}

  record Cookie(String value, boolean httpOnly) {}

  record Finished(String requestId, double timestamp, double encodedDataLength) {}

  record Failed(
      String requestId,
      double timestamp,
      String errorText,
      @Nullable String blockedReason,
      @Nullable Cors corsErrorStatus) {
    String reason() {
      if (corsErrorStatus != null) {
        return errorText + " (CORS: " + corsErrorStatus.corsError() + ")";
      }
      return blockedReason == null
          ? errorText
          : (errorText + " (blocked: " + blockedReason + ")").strip();
    }
  }

  record Cors(String corsError) {}

  record Data(String requestId, int dataLength, @Nullable String data) {}

  record SocketCreated(String requestId, String url) {}

  record Handshake(String requestId, Greeting response) {}

  record Greeting(
      int status,
      String statusText,
      Map<String, String> headers,
      @Nullable Map<String, String> requestHeaders) {}

  record SocketFrame(String requestId, Payload response) {}

  record Payload(int opcode, String payloadData) {}

  record SocketEnded(String requestId, @Nullable String errorMessage) {}

  record ServerEvent(String requestId, String eventName, String data) {}

  static final CdpEvent<WillBeSent> WILL_BE_SENT = event("requestWillBeSent", WillBeSent.class);
  static final CdpEvent<WireHeaders> SENT_HEADERS =
      event("requestWillBeSentExtraInfo", WireHeaders.class);
  static final CdpEvent<Received> RECEIVED = event("responseReceived", Received.class);
  static final CdpEvent<WireHeaders> RECEIVED_HEADERS =
      event("responseReceivedExtraInfo", WireHeaders.class);
  static final CdpEvent<Data> DATA = event("dataReceived", Data.class);
  static final CdpEvent<Finished> FINISHED = event("loadingFinished", Finished.class);
  static final CdpEvent<Failed> FAILED = event("loadingFailed", Failed.class);
  static final CdpEvent<SocketCreated> SOCKET_CREATED =
      event("webSocketCreated", SocketCreated.class);
  static final CdpEvent<Handshake> SOCKET_OPENED =
      event("webSocketHandshakeResponseReceived", Handshake.class);
  static final CdpEvent<SocketFrame> SOCKET_SENT = event("webSocketFrameSent", SocketFrame.class);
  static final CdpEvent<SocketFrame> SOCKET_RECEIVED =
      event("webSocketFrameReceived", SocketFrame.class);
  static final CdpEvent<SocketEnded> SOCKET_FAILED =
      event("webSocketFrameError", SocketEnded.class);
  static final CdpEvent<SocketEnded> SOCKET_CLOSED = event("webSocketClosed", SocketEnded.class);
  static final CdpEvent<ServerEvent> SERVER_EVENT =
      event("eventSourceMessageReceived", ServerEvent.class);

  private NetworkEvents() {}

  private static <E> CdpEvent<E> event(String name, Class<E> payload) {
    return new CdpEvent<>("Network." + name, payload);
  }
}
