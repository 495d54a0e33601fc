package opencli.host.cdp;

import com.fasterxml.jackson.databind.JsonNode;
import opencli.host.port.Nothing;
import org.jspecify.annotations.Nullable;

/** The result of running script through the {@code Runtime} domain. */
public record Evaluation(RemoteObject result, @Nullable Thrown exceptionDetails) {
  public static final CdpMethod<Evaluation> EVALUATE =
      new CdpMethod<>("Runtime.evaluate", Evaluation.class);
  public static final CdpMethod<Evaluation> CALL_FUNCTION_ON =
      new CdpMethod<>("Runtime.callFunctionOn", Evaluation.class);
  public static final CdpMethod<Nothing> RELEASE_GROUP = CdpMethod.of("Runtime.releaseObjectGroup");

  public record RemoteObject(
      String type,
      @Nullable String subtype,
      @Nullable String className,
      @Nullable JsonNode value,
      @Nullable String unserializableValue,
      @Nullable String description,
      @Nullable String objectId) {}

  public record Thrown(String text, @Nullable RemoteObject exception) {
    public String describe() {
      if (exception == null) {
        return text;
      }
      return exception.description() != null
          ? exception.description()
          : String.valueOf(exception.value());
    }
  }
}
