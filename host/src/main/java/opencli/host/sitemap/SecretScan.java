package opencli.host.sitemap;

import java.util.regex.Pattern;
import opencli.host.redaction.Redaction;

/** Tells a credential in a line of a sitemap from a placeholder, or prose about credentials. */
final class SecretScan {
  private static final Pattern STAND_IN =
      Pattern.compile(
          "<[^<>]{1,60}+>|\\$?\\{[^{}]{1,200}+}|\\$[A-Z_]++|\\.\\.\\.|[…*•]++|(?i)secret: *+(?:true|false|yes|no)\\b");

  /** What a sitemap has that the traffic which {@link Redaction} knows does not. */
  private static final Pattern OWN_FORMS =
      Pattern.compile(
          "(?i)-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
              + "|^[\\s*-]*+(?:password|passphrase): ++[^\\s\"']{4,}+\\s*+$"
              + "|\\b(?:fill|type) [^|]{0,200}?pass(?:word|wd|phrase)[\\]\"'`]{0,3}+ ++"
              + "(?:[^\\s\"'{<-][^\\s\"']{2,}+|[\"'][^\"'{<]{3,}+[\"'])`?+\\s*+(?:$|--)");

  private SecretScan() {}

  static boolean finds(String line) {
    // Each stand-in becomes a word of its own, which is too plain to be taken for a value.
    String literal = STAND_IN.matcher(line).replaceAll(" ; ");
    return OWN_FORMS.matcher(line).find() || !Redaction.text(literal).equals(literal);
  }
}
