package opencli.host.sitemap;

import com.google.common.base.Splitter;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One of a page's {@code url_patterns}. {@code <name>} and <code>{name}</code> stand for a piece
 * without slashes and {@code *} for anything. Only the parts that the pattern has are compared.
 */
final class UrlPattern {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("<[^<>/]{1,80}+>|\\{[^{}/]{1,80}+}|(?<=/):[A-Za-z_]++");
  private static final Pattern BARE_HOST = Pattern.compile("[\\w-]++(\\.[\\w-]++)++(:\\d++)?/.*");
  private static final char PIECE = '\0';

  private final Address parts;
  private final int literals;

  UrlPattern(String pattern) {
    String marked = PLACEHOLDER.matcher(pattern).replaceAll(String.valueOf(PIECE));
    parts = Address.of(BARE_HOST.matcher(marked).matches() ? "//" + marked : marked);
    literals =
        (int)
            (parts.path() + parts.query() + parts.fragment())
                .chars()
                .filter(c -> c != PIECE && c != '*')
                .count();
  }

  /** Of several patterns that match, the one with the most literal characters is meant. */
  int precision() {
    return literals;
  }

  boolean matches(Address url) {
    return (parts.authority().isEmpty() || matchesHost(url))
        && matchesPath(url.path())
        && matchesQuery(url.query())
        && (parts.fragment().isEmpty() || fits(parts.fragment(), url.fragment()));
  }

  private boolean matchesHost(Address url) {
    return fits(parts.host().replaceFirst(":[*\0]$", ""), url.host()) && url.hasPortOf(parts);
  }

  private boolean matchesPath(String path) {
    String wanted = parts.path();
    if (wanted.isEmpty() && parts.authority().isEmpty()) {
      return true;
    }
    String bare = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    String rooted = wanted.isEmpty() || wanted.matches("(?s)[/*].*") ? wanted : "*/" + wanted;
    return fits(rooted, bare) || fits(rooted, bare + "/");
  }

  private boolean matchesQuery(String query) {
    List<String> given = Splitter.on('&').splitToList(query.replace("/", "%2F"));
    return Splitter.on('&')
        .omitEmptyStrings()
        .splitToStream(parts.query().replace("/", "%2F"))
        .allMatch(wanted -> given.stream().anyMatch(pair -> fits(wanted, pair)));
  }

  /** Follows every way to match at once, so that no pattern can make it backtrack. */
  private static boolean fits(String pattern, String text) {
    BitSet ends = new BitSet();
    ends.set(0);
    for (int i = 0; i < pattern.length() && !ends.isEmpty(); i++) {
      char wanted = pattern.charAt(i);
      BitSet next = new BitSet();
      if (wanted == '*') {
        next.set(ends.nextSetBit(0), text.length() + 1);
      } else if (wanted == PIECE) {
        for (int at = ends.nextSetBit(0); at < text.length(); at++) {
          next.set(at + 1, (ends.get(at) || next.get(at)) && text.charAt(at) != '/');
        }
      } else {
        ends.stream()
            .filter(at -> at < text.length() && text.charAt(at) == wanted)
            .forEach(at -> next.set(at + 1));
      }
      ends = next;
    }
    return ends.get(text.length());
  }
}
