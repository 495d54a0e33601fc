package opencli.host.redaction;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds credentials in text of any kind: log lines, scripts, markup, multipart forms. Every pattern
 * is possessive or bounded, so that a hostile page cannot make one slow.
 */
final class TextSecrets {
  private static final Pattern KNOWN_FORM =
      Pattern.compile(
          """
          (?<![\\w-])(?:eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+\
          |(?:[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|ya29\\.|AIza)[\\w-]{16,}+\
          |sk-(?=[\\w-]{0,40}\\d)[\\w-]{32,}+|A[KS]IA[A-Z0-9]{16})\
          """);
  private static final Pattern PRIVATE_KEY =
      Pattern.compile("-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([^-]++)");
  private static final Pattern SCHEME =
      Pattern.compile("\\b(?:[Bb]earer|Basic) (?![A-Z]?[a-z-]++(?![\\w+/=]))([\\w.~+/=-]{6,}+)");
  private static final Pattern COOKIE_LINE =
      Pattern.compile("\\b[Cc]ookie: ?+(?=[^\\s=]{1,100}+=)([^\\r\\n\"]++)");

  private static final String NAME = "(?<![\\w-])([\\w-]{2,60}+)";
  private static final Pattern QUOTED_PAIR =
      Pattern.compile(
          NAME
              + "\\\\?+[\"']?+\\s{0,8}+[:=]\\s{0,8}+(?:\"((?:[^\"\\\\\\n]++|\\\\.){0,500}+)|'([^'\\n]*+)|\\\\\"([^\"\\\\\\n]*+))");
  private static final Pattern BARE_PAIR =
      Pattern.compile(NAME + "(?:=|\"?+: ?+(?![A-Z]?[a-z]++(?![\\w-])))(?=[^\\s\"'=\\[{(<\\\\])");
  private static final Pattern BARE_VALUE = Pattern.compile("[^\\s\"'&;,<>})]*+");
  private static final Pattern ELEMENT =
      Pattern.compile("<(?:\\w{1,20}+:)?+([\\w-]{2,60}+)(?: [^<>]{0,300}+)?+>([^<]++)</");
  private static final Pattern FORM_PART =
      Pattern.compile(
          "; name=\"([^\"\\r\\n]{1,100}+)\"\\r\\n(?:[^\\r\\n]{1,200}+\\r\\n){0,3}+\\r\\n([^\\r]++)");

  private static final Pattern TAG = Pattern.compile("(?i)<(?:input|meta)\\s[^<>]*+");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([\\w-]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s\"']++))");

  private TextSecrets() {}

  static String mask(String text, Consumer<String> found) {
    String rest = UrlSecrets.mask(text, found);
    rest = maskAll(rest, PRIVATE_KEY, found, "PRIVATE KEY");
    rest = maskAll(rest, SCHEME, found, "earer ", "Basic ");
    rest = maskAll(rest, COOKIE_LINE, found, "ookie:");
    rest = maskAll(rest, KNOWN_FORM, found, "eyJ", "_", "-", "ya29.", "AIza", "IA");
    if (rest.indexOf('<') >= 0) {
      rest = maskNamed(maskTags(rest, found), ELEMENT, found);
    }
    if (rest.contains("; name=\"")) {
      rest = maskNamed(rest, FORM_PART, found);
    }
    return rest.indexOf('=') < 0 && rest.indexOf(':') < 0
        ? rest
        : maskBarePairs(maskQuotedPairs(rest, found), found);
  }

  static String maskQuotedPairs(String text, Consumer<String> found) {
    return maskNamed(text, QUOTED_PAIR, found);
  }

  /** Whether it is a credential under any name, as a JSON Web Token is. */
  static boolean isKnownForm(String value) {
    return value.length() >= 20 && KNOWN_FORM.matcher(value).lookingAt();
  }

  /**
   * @param signs a match contains one of these, which are far quicker to look for
   */
  private static String maskAll(
      String text, Pattern pattern, Consumer<String> found, String... signs) {
    for (String sign : signs) {
      if (text.contains(sign)) {
        Masking masking = new Masking(text, found);
        for (Matcher match = pattern.matcher(text); match.find(); ) {
          masking.hide(match.start(match.groupCount()), match.end(match.groupCount()));
        }
        return masking.result();
      }
    }
    return text;
  }

  /** The pattern's first group is a name, and the last that took part is its value. */
  private static String maskNamed(String text, Pattern pattern, Consumer<String> found) {
    Masking masking = new Masking(text, found);
    Map<String, Secrecy> names = new HashMap<>();
    Matcher match = pattern.matcher(text);
    for (int from = 0; match.find(from); ) {
      int value = valueGroup(match);
      boolean secret = names.computeIfAbsent(match.group(1), Secrecy::of).hides(match.group(value));
      if (secret) {
        masking.hide(match.start(value), match.end(value));
      }
      // An ordinary value may itself hold pairs, as JSON inside a string does.
      from = secret ? match.end() : match.start(value);
    }
    return masking.result();
  }

  private static String maskBarePairs(String text, Consumer<String> found) {
    Masking masking = new Masking(text, found);
    Map<String, Secrecy> names = new HashMap<>();
    Matcher pair = BARE_PAIR.matcher(text);
    Matcher value = BARE_VALUE.matcher(text);
    for (int from = 0; pair.find(from); ) {
      from = pair.end();
      Secrecy secrecy = names.computeIfAbsent(pair.group(1), Secrecy::of);
      if ((secrecy == Secrecy.CERTAIN || secrecy == Secrecy.POSSIBLE)
          && value.find(from)
          && secrecy.hides(value.group())) {
        masking.hide(from, value.end());
        from = value.end();
      }
    }
    return masking.result();
  }

  private static String maskTags(String text, Consumer<String> found) {
    Masking masking = new Masking(text, found);
    Matcher attribute = ATTRIBUTE.matcher(text);
    for (Matcher tag = TAG.matcher(text); tag.find(); ) {
      boolean named = false;
      boolean hidden = false;
      int start = 0;
      int end = 0;
      for (attribute.region(tag.start(), tag.end()); attribute.find(); ) {
        int group = valueGroup(attribute);
        String value = attribute.group(group);
        switch (Ascii.toLowerCase(attribute.group(1))) {
          case "type" -> hidden = value.matches("(?i)hidden|password");
          case "name", "id" -> named |= Redaction.isSecretName(value);
          case "value", "content" -> {
            start = attribute.start(group);
            end = attribute.end(group);
          }
          default -> {}
        }
      }
      if (named) {
        masking.hide(start, end);
      } else if (hidden && start < end) {
        // Often a record's id, so it is not hunted down elsewhere.
        masking.replace(start, end, Redaction.MASK);
      }
    }
    return masking.result();
  }

  private static int valueGroup(Matcher match) {
    int group = match.groupCount();
    while (match.start(group) < 0) {
      group--;
    }
    return group;
  }
}
