package opencli.host.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.json.Json;
import opencli.host.tab.TabPart;

/**
 * Masks the credentials in one tab's traffic and logs. It remembers what it has masked, so that a
 * token from a header is also masked where a response or a log line repeats it.
 */
public final class Redactor implements TabPart {
  private static final Pattern SECRET_HEADER =
      Pattern.compile(
          "(?i)(?!:|access-control-|(?:www|proxy)-authenticate).*(?:auth(?!or\\b)|(?:api|app|access)-?key|-key$|secret|session|passw|signature|[cx]srf|credential).*");

  /** A site's own header may be a credential under any name. */
  private static final Pattern OWN_HEADER =
      Pattern.compile("(?i)x-.*(?<!id|version|hash|etag|cursor|token)");

  private static final Pattern LONG_AND_RANDOM =
      Pattern.compile("(?=.*\\d)(?=.*[A-Za-z])[\\w+/=.~-]{32,}");
  private static final Pattern AUTH_SCHEME =
      Pattern.compile("(?i)(?:bearer|basic|digest|token|negotiate) ");
  private static final Pattern COOKIE = Pattern.compile("(?:^|;)\\s*+(?:([^=;]*+)=)?+([^;]*+)");
  private static final Pattern FORM = Pattern.compile("[\\w.%\\[\\]$:-]++=\\S*+");

  private final boolean revealing;
  private final SeenSecrets seen = new SeenSecrets();

  public Redactor() {
    this(false);
  }

  private Redactor(boolean revealing) {
    this.revealing = revealing;
  }

  /** This one, or for a command with {@code --reveal} one that masks nothing. */
  public Redactor unlessRevealedBy(Call call) {
    return call.has(Command.REVEAL) ? new Redactor(true) : this;
  }

  /** Takes note of what was typed into a secret field, which a form may send under any name. */
  public synchronized void noteTyped(String secret) {
    String encoded = URLEncoder.encode(secret, UTF_8);
    List.of(secret, encoded, encoded.replace("+", "%20")).forEach(seen::addAnyway);
  }

  public synchronized void noteValue(String secret) {
    seen.add(secret);
  }

  public synchronized void noteHeader(String name, String value) {
    var unused = header(name, value);
  }

  public synchronized void noteText(String text) {
    var unused = maskByRule(text);
  }

  public synchronized void noteJson(JsonNode value) {
    var unused = maskByName(value, Secrecy.NONE, new HashMap<>());
  }

  /** For a value that is secret whatever it looks like. */
  public String hide(String value) {
    return revealing || value.isEmpty() ? value : Redaction.MASK;
  }

  public synchronized String url(String url) {
    return revealing ? url : seen.mask(UrlSecrets.mask(url, seen::add));
  }

  /** A log line, or a body that is not JSON. */
  public synchronized String text(String text) {
    return revealing ? text : seen.mask(maskByRule(text));
  }

  public synchronized String header(String name, String value) {
    if (revealing) {
      return value;
    }
    if (name.equalsIgnoreCase("cookie") || name.equalsIgnoreCase("set-cookie")) {
      return cookies(value, name.equalsIgnoreCase("set-cookie"));
    }
    if (Redaction.isSecretName(name)
        || SECRET_HEADER.matcher(name).matches()
        || (OWN_HEADER.matcher(name).matches() && LONG_AND_RANDOM.matcher(value).matches())) {
      Matcher scheme = AUTH_SCHEME.matcher(value);
      Masking masking = new Masking(value, seen::add);
      masking.hide(scheme.lookingAt() ? scheme.end() : 0, value.length());
      return masking.result();
    }
    return seen.mask(TextSecrets.mask(value, seen::add));
  }

  /** A masked copy. */
  public synchronized JsonNode json(JsonNode value) {
    return revealing
        ? value
        : JsonStrings.changed(maskByName(value, Secrecy.NONE, new HashMap<>()), seen::mask);
  }

  private String maskByRule(String text) {
    return TextSecrets.mask(
        FORM.matcher(text).matches() ? UrlSecrets.maskForm(text, seen::add) : text, seen::add);
  }

  /** Keeps the names, and the attributes of a cookie that is being set. */
  private String cookies(String header, boolean beingSet) {
    Masking masking = new Masking(header, value -> {});
    for (Matcher cookie = COOKIE.matcher(header); cookie.find(); ) {
      // Other cookies hold such things as a user's name, which must stay readable elsewhere.
      if (Secrecy.of(Objects.toString(cookie.group(1), "")) != Secrecy.NONE
          || (beingSet && Ascii.toLowerCase(header).contains("httponly"))) {
        seen.add(cookie.group(2));
      }
      masking.hide(cookie.start(2), cookie.end(2));
      if (beingSet) {
        break;
      }
    }
    return masking.result();
  }

  private JsonNode maskByName(JsonNode node, Secrecy secrecy, Map<String, Secrecy> names) {
    if (node.isArray()) {
      ArrayNode copy = Json.MAPPER.createArrayNode();
      node.forEach(item -> copy.add(maskByName(item, secrecy, names)));
      return copy;
    }
    if (node.isObject()) {
      return maskFields(node, secrecy, names);
    }
    if (node.isTextual()
        ? secrecy.hides(node.asText())
        : node.isNumber() && secrecy == Secrecy.CERTAIN) {
      seen.add(node.asText());
      return TextNode.valueOf(Redaction.MASK);
    }
    return node.isTextual() ? TextNode.valueOf(maskByRule(node.textValue())) : node;
  }

  private JsonNode maskFields(JsonNode object, Secrecy own, Map<String, Secrecy> names) {
    // As in {"name": "password", "value": "x"}, and in {"token": {"value": "x", "expires": 1}}.
    String label = object.path(object.has("name") ? "name" : "key").asText();
    Secrecy ofValue = own == Secrecy.NONE && object.has("value") ? Secrecy.of(label) : own;
    boolean secretInside = own == Secrecy.CERTAIN || own == Secrecy.PLURAL;
    ObjectNode copy = Json.MAPPER.createObjectNode();
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String key = field.getKey();
      Secrecy secrecy = key.equals("value") ? ofValue : names.computeIfAbsent(key, Secrecy::of);
      if (secretInside && (secrecy == Secrecy.NONE || secrecy == Secrecy.POSSIBLE_IN_URL)) {
        secrecy = key.matches("number|access|refresh|new|old|current") ? own : Secrecy.POSSIBLE;
      }
      copy.set(key, maskByName(field.getValue(), secrecy, names));
    }
    return copy;
  }
}
