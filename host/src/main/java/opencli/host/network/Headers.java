package opencli.host.network;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.failure.Failure;
import opencli.host.redaction.Redactor;

/** Header fields. Chrome joins the values of a repeated one with line breaks. */
public record Headers(Map<String, String> fields) {
  static final Headers NONE = new Headers(Map.of());

  private static final Pattern LINE =
      Pattern.compile("([\\w!#$%&'*+.^`|~-]+):[ \\t]*([^\\r\\n\\x00]*)");

  /** Reads {@code Name: value} arguments. An error never repeats one, as it may be a credential. */
  public static Headers parse(List<String> lines) {
    Map<String, String> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line : lines) {
      Matcher header = LINE.matcher(line.strip());
      if (!header.matches()) {
        throw Failure.usage("--header must be one line of the form 'Name: value'.");
      }
      fields.merge(header.group(1), header.group(2), (first, second) -> first + ", " + second);
    }
    return new Headers(fields);
  }

  /** Empty if there is none. */
  public String get(String name) {
    return fields.entrySet().stream()
        .filter(field -> field.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  /** These, except where the others have a field of the same name. */
  public Headers with(Headers others) {
    Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    merged.putAll(fields);
    merged.putAll(others.fields);
    return new Headers(merged);
  }

  public Headers with(String name, String value) {
    return with(new Headers(Map.of(name, value)));
  }

  /** As DevTools and HAR files list them, one value each. */
  public List<Field> list() {
    return fields.entrySet().stream()
        .flatMap(
            field ->
                Splitter.on('\n')
                    .splitToStream(field.getValue())
                    .map(value -> new Field(field.getKey(), value)))
        .toList();
  }

  public record Field(String name, String value) {}

  /** In lower case, and without HTTP/2's pseudo-headers, which only repeat the URL. */
  Headers masked(Redactor redactor) {
    Map<String, String> masked = new TreeMap<>();
    list().stream()
        .filter(field -> !field.name().startsWith(":"))
        .forEach(
            field ->
                masked.merge(
                    Ascii.toLowerCase(field.name()),
                    redactor.header(field.name(), field.value()),
                    (first, second) -> first + "\n" + second));
    return new Headers(masked);
  }

  /** Roughly the bytes that they take in memory. */
  int weight() {
    return fields.values().stream().mapToInt(value -> value.length() + 100).sum();
  }
}
