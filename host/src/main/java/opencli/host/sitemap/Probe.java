package opencli.host.sitemap;

import java.util.Map;
import java.util.Optional;

/**
 * One thing to look for on a page.
 *
 * @param options the options of {@code find}, such as {@code css} or {@code role} and {@code name};
 *     or only {@code text}, for text anywhere in view
 */
record Probe(Map<String, String> options) {
  static Probe css(String selector) {
    return new Probe(Map.of("css", selector));
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }
}
