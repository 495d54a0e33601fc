package opencli.host.page;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.io.IOException;
import java.util.function.IntFunction;

/**
 * An element, by the number that the session knows it by. The page counts per document; a field of
 * this type in a page function's result turns that count into the session's number.
 */
@JsonDeserialize(using = Ref.Reader.class)
public record Ref(@JsonValue int number, String frameId, Handle handle) {
  /** How the page bundle finds the element again. Pass this, not the ref, to a page function. */
  public record Handle(String document, int id) {}

  /** Numbers the ids of the document whose reply is being read. */
  interface Numbering extends IntFunction<Ref> {}

  static final class Reader extends JsonDeserializer<Ref> {
    @Override
    public Ref deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      return ((Numbering) context.getAttribute(Numbering.class)).apply(parser.getIntValue());
    }
  }
}
