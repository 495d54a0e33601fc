package opencli.host.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.redaction.Redactor;
import org.jspecify.annotations.Nullable;

/** The part of a body that a command's options ask for. */
record BodyView(@Nullable JsonPath path, int offset, int max) {
  static final Param<String> PATH =
      Param.option(
          "path", "Show only this part of a JSON body, such as $.items[0] or items[*].id.");
  static final Param<String> MAX_BODY =
      Param.option(
          "max-body",
          "Cut a body after this many characters (100000; 5000 with --raw; 0 for all).");
  static final Param<Integer> OFFSET =
      Param.option("offset", Param.Type.COUNT, "Start a body at this character.");

  static final int ONE_BODY = 100_000;
  static final int EACH_OF_MANY = 5000;

  static BodyView of(Call call, int usual) {
    int max =
        call.find(MAX_BODY)
            .map(
                word ->
                    Param.Type.COUNT.parse(
                        word,
                        () ->
                            new Failure(
                                NetworkError.INVALID_MAX_BODY,
                                "--max-body must be a whole number from 0 up.")))
            .orElse(usual);
    return new BodyView(
        call.find(PATH).map(JsonPath::parse).orElse(null),
        call.find(OFFSET).orElse(0),
        max == 0 ? Integer.MAX_VALUE : max);
  }

  /** The same limit, on the whole of another body. */
  BodyView whole() {
    return new BodyView(null, 0, max);
  }

  /** JSON that has to be cut becomes a string, whose pieces join up to the whole. */
  Fields show(String key, Body body, String type, Redactor redactor) {
    if (!body.hasContent()) {
      return state(key, body);
    }
    JsonNode value = body.value(redactor, type);
    if (path != null && value.isTextual()) {
      throw new Failure(
          NetworkError.PATH_NOT_FOUND,
          "--path needs a JSON body, and this one is not JSON or not whole.");
    }
    value = path == null ? value : path.pick(value);
    String text = value.isTextual() ? value.textValue() : value.toString();
    int start = Math.min(offset, text.length());
    int end = (int) Math.min(text.length(), (long) start + max);
    if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
      end++;
    }
    boolean cut = end < text.length();
    boolean partial = body.state() == Body.State.PARTIAL;
    return Fields.of(key, start == 0 && !cut ? value : TextNode.valueOf(text.substring(start, end)))
        .andAll(state(key, body))
        .flag(key + "_truncated", cut || partial)
        .and(key + "_full_size", cut || partial || start > 0 ? text.length() : null)
        .and(key + "_truncation_reason", cut ? "max-body" : partial ? "capture-limit" : null)
        .and(key.equals("body") ? "next_offset" : key + "_shown", cut ? end : null);
  }

  private static Fields state(String key, Body body) {
    boolean worthSaying = key.equals("body") || body.state() != Body.State.AVAILABLE;
    return Fields.of(key + "_state", worthSaying ? body.state() : null)
        .and(key + "_reason", body.reason());
  }
}
