package opencli.host.sitemap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a credential in a line of a sitemap from prose about credentials. */
final class SecretScan {
  /** A value that is not a placeholder, a variable or a mask. */
  private static final String LITERAL = "[\"']?+(?![<{$*•…-]|\\.\\.\\.)";

  private static final List<Map.Entry<String, Pattern>> KINDS =
      List.of(
          kind("a private key", "-----BEGIN [A-Z ]{0,20}PRIVATE KEY"),
          kind("a JSON web token", "\\beyJ[\\w-]{8,2000}+\\.[\\w-]{8}"),
          kind(
              "an API key",
              "\\b(?:AKIA[A-Z0-9]{16}|gh[pousr]_\\w{20}|github_pat_\\w{20}|xox[abprs]-[\\w-]{10}"
                  + "|sk[-_](?:live_|test_)?[\\w-]{20}|AIza[\\w-]{30})"),
          kind(
              "an authorization header",
              "(?i)\\b(?:bearer|basic) (?=[\\w+/=.-]{0,200}[\\d=])[\\w+/=.-]{12}"),
          kind("a password in a URL", "://[^\\s/:@]{1,100}+:" + LITERAL + "[^\\s/@]{1,100}+@"),
          kind(
              "a token",
              "(?i)(?:token|secret|api[_-]?key|session(?:_?id)?|sid|auth|csrf|cookie)[\"']?+ ?[:=] ?"
                  + LITERAL
                  + "(?=[\\w+/=%.-]{0,200}\\d)[\\w+/=%.-]{12}"),
          kind(
              "a password",
              "(?i)(?:password|passwd|passphrase|pwd)[\"']?+(?:="
                  + LITERAL
                  + "[^\\s&\"'`\\]]{4}"
                  + "| ?: ?"
                  + LITERAL
                  + "(?:[^\\s\"'`]{4,200}+[\"']?\\s*+$|[^\\s\\d]{0,50}+\\d))"),
          kind(
              "a password",
              "(?i)\\b(?:fill|type) [^|]{0,200}?pass(?:word|wd|phrase)[\\]\"'`]{0,3}+ ++"
                  + LITERAL
                  + "[^\\s\"'{]{3,200}+[\"']?+\\s*+$"));

  private SecretScan() {}

  /** What the line seems to hold, as "a ...". */
  static Optional<String> in(String line) {
    return KINDS.stream()
        .filter(kind -> kind.getValue().matcher(line).find())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static Map.Entry<String, Pattern> kind(String what, String regex) {
    return Map.entry(what, Pattern.compile(regex));
  }
}
