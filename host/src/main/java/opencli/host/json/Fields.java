package opencli.host.json;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object whose keys keep their order. A null value leaves its key out. */
public final class Fields {
  private final Map<String, Object> values = new LinkedHashMap<>();

  public static Fields of(String key, @Nullable Object value) {
    return new Fields().and(key, value);
  }

  @CanIgnoreReturnValue
  public Fields and(String key, @Nullable Object value) {
    if (value != null) {
      values.put(key, value);
    }
    return this;
  }

  /** Adds {@code key: true}, or nothing. */
  @CanIgnoreReturnValue
  public Fields flag(String key, boolean set) {
    return and(key, set ? true : null);
  }

  @CanIgnoreReturnValue
  public Fields andAll(Fields more) {
    values.putAll(more.values);
    return this;
  }

  @JsonValue
  public Map<String, Object> asMap() {
    return Collections.unmodifiableMap(values);
  }
}
