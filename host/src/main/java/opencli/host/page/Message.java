package opencli.host.page;

import com.fasterxml.jackson.databind.JavaType;
import java.io.IOException;
import java.io.UncheckedIOException;
import opencli.host.json.Json;

/**
 * A reply or signal from the page bundle: a line with its kind and document, then JSON. The kind is
 * {@code value}, {@code refusal} or the signal's name.
 */
record Message(String kind, String document, String json) {
  static Message parse(String text) {
    int space = text.indexOf(' ');
    int lineEnd = text.indexOf('\n');
    return new Message(
        text.substring(0, space), text.substring(space + 1, lineEnd), text.substring(lineEnd + 1));
  }

  boolean refused() {
    return kind.equals("refusal");
  }

  @SuppressWarnings(
      "TypeParameterUnusedInFormals") // The function or signal that supplies the type knows T.
  <T> T value(Refs refs, String frameId, JavaType type) {
    Ref.Numbering numbering = id -> refs.number(frameId, new Ref.Handle(document, id));
    try {
      return Json.MAPPER
          .readerFor(type)
          .withAttribute(Ref.Numbering.class, numbering)
          .readValue(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
