package opencli.host.handover;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.redaction.Redaction;
import opencli.host.text.Glob;
import org.jspecify.annotations.Nullable;

/** URLs in a sign-in, whose parameters name the destination early and can hold what was typed. */
final class Addresses {
  private static final Pattern PARAMETER = Pattern.compile("(?<=[?&#;])([^?&#;=]*+=)([^&#]++)");
  private static final Pattern NAMES_A_PLACE = Pattern.compile("(?i)/|%(25)?2f");

  private Addresses() {}

  /** A glob sees the parameters only if it asks for one, with a {@code ?} or an {@code =}. */
  static boolean matches(String pattern, String url) {
    Glob glob = new Glob(pattern);
    String address = before(url, "[?#;]");
    if (pattern.contains("?")) {
      return matches(before(pattern, "\\?"), url) && new Glob(query(pattern)).matches(query(url));
    }
    if (pattern.contains("=")) {
      return glob.matches(withValues(url, pair -> NAMES_A_PLACE.matcher(pair).find(), ""));
    }
    String route = before(url.substring(before(url, "#").length()), "\\?");
    return glob.matches(address) || (!route.contains("=") && glob.matches(address + route));
  }

  /** Masks every parameter's value but those that the caller's own glob spells out. */
  static String masked(String url, @Nullable String pattern) {
    return withValues(url, pair -> pattern == null || !pattern.contains(pair), Redaction.MASK);
  }

  private static String withValues(String url, Predicate<String> chosen, String value) {
    return PARAMETER
        .matcher(url)
        .replaceAll(
            pair ->
                Matcher.quoteReplacement(
                    chosen.test(pair.group()) ? pair.group(1) + value : pair.group()));
  }

  private static String query(String url) {
    return url.substring(before(url, "\\?").length());
  }

  private static String before(String text, String regex) {
    return text.split(regex, 2)[0];
  }
}
