package opencli.host.redaction;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a name says about its value. The last word decides: {@code token_type} is no token. */
enum Secrecy {
  CERTAIN,
  /** {@code tokens}: texts under it are secret, and a number is a count. */
  PLURAL,
  /** {@code session}: secret if the value is no ordinary word. */
  POSSIBLE,
  /** {@code code}: as {@link #POSSIBLE} in a URL or a form, and ordinary in JSON. */
  POSSIBLE_IN_URL,
  NONE;

  private static final int LONGEST_NAME = 100;
  private static final int SHORTEST_OPAQUE = 10;

  /** These also end names that are run together, as in {@code csrfmiddlewaretoken}. */
  private static final List<String> ENDINGS =
      words(
          """
          token password passwd passphrase passcode secret credential authorization cookie csrf xsrf
          jwt bearer sessionid sessid sesskey apikey accesskey secretkey privatekey authkey sessionkey
          signingkey clientkey appkey masterkey encryptionkey subscriptionkey licensekey accesskeyid
          authcode authorizationcode accesscode securitycode verificationcode recoverycode backupcode
          onetimecode otpcode mfacode 2facode smscode resetcode devicecode oobcode codeverifier
          cardnumber ccnumber ccnum cardno creditcard samlresponse samlart assertion amzsignature
          googsignature oauthsignature securityanswer mnemonic\
          """);

  private static final Set<String> LAST_WORDS =
      Set.copyOf(words("pwd pw otp totp cvv cvc csc pin ssn sid dtsg"));
  private static final Set<String> POSSIBLE_WORDS =
      Set.copyOf(words("auth session sess pass signature sig hmac"));
  private static final Set<String> POSSIBLE_URL_NAMES = Set.copyOf(words("code key ticket"));

  /** Tokens that only mark a place in a list, which an agent needs in order to page. */
  private static final Pattern CURSOR =
      Pattern.compile(
          "(page|paging|pagination|next|prev|previous|continuation|cursor|sync|skip|delta)token$");

  private static final Set<String> TRAILERS =
      Set.copyOf(words("value hash confirm confirmation again repeat string raw plain"));
  private static final Pattern WORD = Pattern.compile("2[fF][aA]|[A-Z]?[a-z]++|[A-Z]+(?![a-z])");
  private static final Pattern PLAIN_WORDS =
      Pattern.compile("[A-Z]?[a-z_-]{0,23}|[\\d:.TZ+-]{0,24}");

  static Secrecy of(String name) {
    List<String> words = name.length() > LONGEST_NAME ? List.of() : split(name);
    if (words.isEmpty()) {
      return NONE;
    }
    String last = words.get(words.size() - 1);
    String joined = String.join("", words);
    if (LAST_WORDS.contains(last) || hasSecretEnding(joined)) {
      return CERTAIN;
    }
    if (joined.endsWith("s") && hasSecretEnding(joined.substring(0, joined.length() - 1))) {
      return PLURAL;
    }
    if (POSSIBLE_WORDS.contains(last)) {
      return POSSIBLE;
    }
    return POSSIBLE_URL_NAMES.contains(joined) ? POSSIBLE_IN_URL : NONE;
  }

  boolean hides(String value) {
    return switch (this) {
      case CERTAIN, PLURAL -> !value.isEmpty();
      case POSSIBLE -> isOpaque(value);
      case POSSIBLE_IN_URL, NONE -> false;
    };
  }

  boolean hidesInUrl(String value) {
    return this == POSSIBLE_IN_URL ? isOpaque(value) : hides(value);
  }

  /** Whether it reads as neither words nor a date. */
  private static boolean isOpaque(String value) {
    return value.length() >= SHORTEST_OPAQUE
        && value.chars().noneMatch(Character::isWhitespace)
        && !PLAIN_WORDS.matcher(value).matches();
  }

  private static boolean hasSecretEnding(String joined) {
    for (String ending : ENDINGS) {
      if (joined.endsWith(ending)) {
        return !CURSOR.matcher(joined).find();
      }
    }
    return false;
  }

  private static List<String> split(String name) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(name); word.find(); ) {
      words.add(Ascii.toLowerCase(word.group()));
    }
    while (words.size() > 1 && TRAILERS.contains(words.get(words.size() - 1))) {
      words.remove(words.size() - 1);
    }
    return words;
  }

  private static List<String> words(String list) {
    return List.of(list.split("\\s"));
  }
}
