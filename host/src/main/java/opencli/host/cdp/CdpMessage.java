package opencli.host.cdp;

import com.fasterxml.jackson.databind.JsonNode;
import opencli.host.json.Json;
import opencli.host.port.ExtensionEvent;
import org.jspecify.annotations.Nullable;

/** A DevTools event as the extension relays it. */
public record CdpMessage(int tabId, @Nullable String sessionId, String method, JsonNode params) {
  public static final ExtensionEvent<CdpMessage> EVENT =
      new ExtensionEvent<>("debugger.event", CdpMessage.class);

  public <E> E as(CdpEvent<E> event) {
    return Json.bind(params, event.payload());
  }
}
