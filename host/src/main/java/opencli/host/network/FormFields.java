package opencli.host.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import opencli.host.text.Urls;

/**
 * A query or a form body. Pairs keep their spelling unless they are set, as a signature may need.
 */
record FormFields(List<String> pairs) {
  static FormFields parse(String text) {
    return new FormFields(Splitter.on('&').omitEmptyStrings().splitToList(text));
  }

  static FormFields ofQuery(String url) {
    return parse(url.contains("?") ? url.substring(url.indexOf('?') + 1) : "");
  }

  List<Map.Entry<String, String>> entries() {
    return pairs.stream().map(FormFields::entry).toList();
  }

  /** Replaces every pair of this name with one, or adds it. */
  FormFields with(String name, String value) {
    List<String> changed = new ArrayList<>(pairs);
    int first = entries().stream().map(Map.Entry::getKey).toList().indexOf(name);
    changed.removeIf(pair -> entry(pair).getKey().equals(name));
    changed.add(first < 0 ? changed.size() : first, encode(name) + "=" + encode(value));
    return new FormFields(changed);
  }

  String text() {
    return String.join("&", pairs);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static Map.Entry<String, String> entry(String pair) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
    return Map.entry(Urls.decode(parts.get(0)), parts.size() == 1 ? "" : Urls.decode(parts.get(1)));
  }
}
