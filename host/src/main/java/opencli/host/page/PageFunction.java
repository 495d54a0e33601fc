package opencli.host.page;

import com.fasterxml.jackson.databind.JavaType;
import opencli.host.json.Json;

/**
 * An entry point of the page bundle, with the record that its result binds to.
 *
 * @param writes it changes the page unless it refuses, and so is never sent twice
 */
public record PageFunction<R>(String name, JavaType result, boolean writes) {
  public PageFunction(String name, Class<R> result) {
    this(name, Json.MAPPER.constructType(result), false);
  }

  public static <R> PageFunction<R> writing(String name, Class<R> result) {
    return new PageFunction<>(name, Json.MAPPER.constructType(result), true);
  }
}
