package opencli.host.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.BiConsumer;

/** Reads server-sent events from bytes that arrive in any pieces. */
final class EventStream {
  private final BiConsumer<String, String> listener;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final StringBuilder data = new StringBuilder();
  private String name = "message";

  /**
   * @param listener gets each event's name and data
   */
  EventStream(BiConsumer<String, String> listener) {
    this.listener = listener;
  }

  void feed(byte[] bytes) {
    for (byte next : bytes) {
      if (next == '\n') {
        take(line.toString(UTF_8));
        line.reset();
      } else if (next != '\r' && line.size() + data.length() <= Body.MAX_BYTES) {
        line.write(next);
      }
    }
  }

  private void take(String text) {
    String value = text.replaceFirst("^\\w*:? ?", "");
    if (text.startsWith("data:") || text.equals("data")) {
      data.append(value).append('\n');
    } else if (text.startsWith("event:")) {
      name = value;
    } else if (text.isEmpty()) {
      if (!data.isEmpty()) {
        listener.accept(name, data.substring(0, data.length() - 1));
      }
      data.setLength(0);
      name = "message";
    }
  }
}
