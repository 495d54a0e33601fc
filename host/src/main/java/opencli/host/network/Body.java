package opencli.host.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import opencli.host.redaction.Redactor;
import org.jspecify.annotations.Nullable;

/** What the log holds of a request's or a response's content. Text is held as UTF-8. */
final class Body {
  /** Keeps every digit of a number, and nests no deeper than a reply can be printed. */
  static final ObjectMapper EXACT_JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(200).build())
                  .build())
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  static final int MAX_BYTES = 8 << 20;
  static final Body EMPTY = of("");
  static final Body EVICTED =
      new Body(State.EVICTED, "It was dropped to make room for newer ones.", new byte[0], true);

  static final Body FORGOTTEN =
      new Body(
          State.EVICTED,
          "Chrome no longer has it: it was too large or too old, the tab navigated, or the debugger let go.",
          new byte[0],
          true);

  /** Chrome has it, and has not been asked for it yet. */
  static final Body IN_BROWSER =
      unavailable("The page did not hand it over in time; it may be busy.");

  /** A byte order mark, or what sites put before JSON so that it cannot run as a script. */
  private static final Pattern JSON_PREFIX =
      Pattern.compile("\\A(?:\\uFEFF|\\)]}',?|for ?\\(;;\\);|while ?\\(1\\);)");

  private static final Pattern MEDIA =
      Pattern.compile(
          "(?:image/(?!svg)|audio/|video/|font/|application/(?:pdf|.*zip|wasm|vnd\\.(?!api))).*");

  enum State {
    AVAILABLE,
    PARTIAL,
    EVICTED,
    UNAVAILABLE;

    @JsonValue
    String word() {
      return Ascii.toLowerCase(name());
    }
  }

  private final State state;
  private final @Nullable String reason;
  private final byte[] bytes;
  private final boolean text;
  private volatile @Nullable Outline outline;

  /** What a listing shows, which is worked out once. */
  record Outline(int size, Map<String, String> shape) {}

  private Body(State state, @Nullable String reason, byte[] bytes, boolean text) {
    this.state = state;
    this.reason = reason;
    this.bytes = bytes;
    this.text = text;
  }

  static Body of(String text) {
    return of(text.getBytes(UTF_8));
  }

  static Body of(byte[] bytes) {
    boolean text = Utf8.isWellFormed(bytes) && !Bytes.contains(bytes, (byte) 0);
    return new Body(State.AVAILABLE, null, bytes, text);
  }

  static Body unavailable(String reason) {
    return new Body(State.UNAVAILABLE, reason, new byte[0], true);
  }

  /** No more than the log keeps of one body. */
  Body capped() {
    return bytes.length <= MAX_BYTES
        ? this
        : new Body(
            State.PARTIAL,
            "Only its first 8 MiB were kept.",
            Arrays.copyOf(bytes, MAX_BYTES),
            text);
  }

  Body partial(String why) {
    return new Body(State.PARTIAL, why, bytes, text);
  }

  State state() {
    return state;
  }

  @Nullable String reason() {
    return reason;
  }

  boolean hasContent() {
    return state == State.AVAILABLE || state == State.PARTIAL;
  }

  boolean isText() {
    return text;
  }

  byte[] bytes() {
    return bytes;
  }

  String text() {
    return text ? new String(bytes, UTF_8) : "";
  }

  /** Whatever the content type says, since many sites send JSON as plain text or HTML. */
  Optional<JsonNode> json() {
    try {
      return Optional.of(EXACT_JSON.readTree(JSON_PREFIX.matcher(text()).replaceFirst("")))
          .filter(node -> !node.isMissingNode());
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  Outline outline() {
    Outline known = outline;
    if (known == null) {
      String content = text();
      known =
          new Outline(
              text ? content.length() : bytes.length,
              hasContent() && text
                  ? Shape.of(json().orElseGet(() -> TextNode.valueOf(content)))
                  : Map.of());
      outline = known;
    }
    return known;
  }

  /** Parsed JSON, else a string; bytes that are no text are written {@code base64:...}. */
  JsonNode value(Redactor redactor, String type) {
    if (!text) {
      return TextNode.valueOf(
          "base64:" + Base64.getEncoder().encodeToString(masked(redactor, type)));
    }
    return json()
        .filter(node -> node.isContainerNode() || type.contains("json"))
        .map(redactor::json)
        .orElseGet(() -> TextNode.valueOf(redactor.text(text())));
  }

  /** The same bytes unless there is a credential in them. */
  byte[] masked(Redactor redactor, String type) {
    Optional<JsonNode> json = json();
    if (json.isPresent()) {
      JsonNode masked = redactor.json(json.get());
      return masked.equals(json.get()) ? bytes : masked.toString().getBytes(UTF_8);
    }
    if (!text && (MEDIA.matcher(type).matches() || type.endsWith("octet-stream"))) {
      return bytes;
    }
    // One character for each byte keeps the rest exactly as it is, in any encoding.
    var charset = text ? UTF_8 : StandardCharsets.ISO_8859_1;
    return redactor.text(new String(bytes, charset)).getBytes(charset);
  }
}
