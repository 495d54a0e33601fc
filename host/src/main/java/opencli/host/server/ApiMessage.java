package opencli.host.server;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * What a program sends over HTTP or WebSocket: a command, or a word on one that is running.
 *
 * @param answer base64, for the oldest open question of the command
 */
record ApiMessage(
    @Nullable JsonNode id,
    @Nullable List<String> argv,
    @Nullable String cwd,
    @Nullable Map<String, String> env,
    @Nullable String stdin,
    @Nullable Boolean remote,
    @Nullable Boolean writeFiles,
    @Nullable Boolean cancel,
    @Nullable String answer,
    @Nullable Refusal error) {

  /** Why the caller did not read or write a file. */
  record Refusal(@Nullable String code, @Nullable String message) {}

  static ApiMessage parse(String json) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(json, ApiMessage.class))
          .orElseThrow(() -> malformed("it is null"));
    } catch (JsonProcessingException e) {
      throw malformed(e.getOriginalMessage());
    }
  }

  List<String> words() {
    if (argv == null || argv.contains(null)) {
      throw malformed("argv must be a list of strings");
    }
    Limits.checkWords(argv.size());
    return argv;
  }

  Surroundings surroundings() {
    return new Surroundings(
        Objects.requireNonNullElse(cwd, ""),
        Objects.requireNonNullElse(env, Map.of()),
        Boolean.TRUE.equals(remote));
  }

  static Failure malformed(String reason) {
    return new Failure(ServerError.BAD_REQUEST, "The message is not a request: " + reason + ".");
  }
}
