package opencli.host.page;

import com.fasterxml.jackson.databind.JavaType;
import opencli.host.json.Json;

/** An entry point of the page bundle, with the record that its result binds to. */
public record PageFunction<R>(String name, JavaType result) {
  public PageFunction(String name, Class<R> result) {
    this(name, Json.MAPPER.constructType(result));
  }
}
