package opencli.host.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import opencli.host.text.Urls;

/** Finds credentials in the user part, query and fragment of the URLs in a text, in linear time. */
final class UrlSecrets {
  private static final int LONGEST_NAME = 100;
  private static final int MAX_NESTING = 3;
  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_-.[]%$:"))
          .precomputed();
  private static final CharMatcher ENDS_VALUE =
      CharMatcher.whitespace().or(CharMatcher.anyOf("&#\"<>\\`")).precomputed();
  private static final CharMatcher ENDS_AUTHORITY =
      ENDS_VALUE.and(CharMatcher.isNot('&')).or(CharMatcher.anyOf("/?,")).precomputed();
  private static final Pattern ENCODED_PAIR = Pattern.compile("%(?:25)*(?:3[dDaA]|22)");
  private static final Pattern BRACKET = Pattern.compile("%5[bBdD]");

  private final String text;
  private final Consumer<String> found;
  private final int nesting;
  private final Map<String, Secrecy> names = new HashMap<>();

  /** Among words, a bracket or an apostrophe ends a URL; in a lone URL it is part of a value. */
  private final boolean amongWords;

  private UrlSecrets(String text, Consumer<String> found, int nesting) {
    this.text = text;
    this.found = found;
    this.nesting = nesting;
    amongWords = text.contains("](") || CharMatcher.whitespace().matchesAnyOf(text);
  }

  static String mask(String text, Consumer<String> found) {
    return mask(text, found, 0);
  }

  static String maskForm(String form, Consumer<String> found) {
    return mask("?" + form, found, 0).substring(1);
  }

  private static String mask(String text, Consumer<String> found, int nesting) {
    String rest = maskUsers(text, found);
    return rest.indexOf('=') < 0 ? rest : new UrlSecrets(rest, found, nesting).maskParameters();
  }

  private static String maskUsers(String text, Consumer<String> found) {
    if (text.indexOf('@') < 0) {
      return text;
    }
    Masking masking = new Masking(text, found);
    for (int at = text.indexOf("://"); at >= 0; at = text.indexOf("://", at + 3)) {
      int start = at + 3;
      int end = ENDS_AUTHORITY.indexIn(text, start);
      String authority = text.substring(start, end < 0 ? text.length() : end);
      String user = authority.substring(0, Math.max(0, authority.lastIndexOf('@')));
      if (user.contains(":") || Secrecy.POSSIBLE.hides(user)) {
        masking.hide(start + user.indexOf(':') + 1, start + user.length());
      }
    }
    return masking.result();
  }

  private String maskParameters() {
    Masking masking = new Masking(text, found);
    int end = 0;
    for (int equals = text.indexOf('='); equals >= 0; equals = text.indexOf('=', equals + 1)) {
      String name = nameBefore(equals);
      if (name.isEmpty() || text.startsWith("==", equals)) {
        continue;
      }
      // A value can hold a whole URL, whose parameters end where it does.
      boolean inner = equals < end;
      end = inner ? end : valueEnd(equals + 1);
      Secrecy secrecy =
          names.computeIfAbsent(name, raw -> Secrecy.of(BRACKET.matcher(raw).replaceAll("_")));
      if ((secrecy != Secrecy.NONE || !inner) && maskValue(masking, secrecy, equals + 1, end)) {
        equals = end - 1;
      }
    }
    return masking.result();
  }

  private boolean maskValue(Masking masking, Secrecy secrecy, int start, int end) {
    String value = text.substring(start, end);
    if (secrecy.hidesInUrl(value) || TextSecrets.isKnownForm(value)) {
      masking.hide(start, end);
      return true;
    }
    if (nesting == MAX_NESTING || value.indexOf('%') < 0 || !ENCODED_PAIR.matcher(value).find()) {
      return false;
    }
    String decoded = Urls.decode(value);
    String masked = TextSecrets.maskQuotedPairs(mask(decoded, found, nesting + 1), found);
    if (!masked.equals(decoded)) {
      masking.replace(
          start, end, URLEncoder.encode(masked, UTF_8).replace("%5Bredacted%5D", Redaction.MASK));
    }
    return !masked.equals(decoded);
  }

  /** Empty unless what precedes the sign is the name of a URL's parameter. */
  private String nameBefore(int equals) {
    int start = equals;
    while (start > 0 && equals - start <= LONGEST_NAME && NAME.matches(text.charAt(start - 1))) {
      start--;
    }
    boolean follows =
        start > 0
            && ("?&#".indexOf(text.charAt(start - 1)) >= 0
                || text.startsWith("&amp;", start - 5)
                || text.regionMatches(true, start - 1, ";jsessionid", 0, 11));
    return follows ? text.substring(start, equals) : "";
  }

  private int valueEnd(int start) {
    int open = 0;
    for (int at = start; at < text.length(); at++) {
      char next = text.charAt(at);
      open += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (ENDS_VALUE.matches(next) || (amongWords && (open < 0 || next == '\''))) {
        return at;
      }
    }
    return text.length();
  }
}
