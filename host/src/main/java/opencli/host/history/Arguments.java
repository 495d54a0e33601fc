package opencli.host.history;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.json.Json;
import opencli.host.redaction.Redaction;
import opencli.host.target.TargetParams;
import org.jspecify.annotations.Nullable;

/**
 * A command's arguments as history may keep them. Free text is secret unless it is known only to
 * name something, so a command that is added later leaks nothing by forgetting to say so.
 */
final class Arguments {
  private static final int MAX_WORD = 120;
  private static final int MAX_WORDS = 5;

  private static final Pattern NAMES_SOMETHING =
      Pattern.compile(
          "(?:from-|to-)?(?:target|role|name|label|testid)|source|destination|css|selector|frame|tab|id|method|path|out|files?|allow|site|workflow|property");
  private static final Pattern WEB_ADDRESS =
      Pattern.compile("([^?#]*?//)?(?:[^/?#]*@)?([^?#]*).*", Pattern.DOTALL);

  /** A single character could be one of a password that is being typed key by key. */
  private static final Pattern NAMED_KEY =
      Pattern.compile(
          "(?i)(?:shift\\+)?(?:enter|tab|escape|backspace|delete|home|end|page(?:up|down)|arrow[a-z]{2,5}|f\\d\\d?)|(?:control|ctrl|meta|cmd|alt)\\+\\w+(?:\\+\\w+)?");

  private static final Pattern PLAIN =
      Pattern.compile("[\\w@%+=:,./#-]+|" + Pattern.quote(Redaction.MASK));

  private Arguments() {}

  static @Nullable String of(Invocation invocation) {
    List<String> shown = new ArrayList<>();
    for (Param<?> param : invocation.command().params()) {
      if (!invocation.args().has(param)) {
        continue;
      }
      if (!param.positional()) {
        shown.add(param.label());
      }
      if (!param.isFlag()) {
        invocation.args().words().getOrDefault(param.name(), List.of()).stream()
            .limit(MAX_WORDS)
            .forEach(word -> shown.add(quoted(keep(param, word))));
      }
    }
    return shown.isEmpty() ? null : String.join(" ", shown);
  }

  /** Text from a page or a caller, short and without the credentials that can be recognised. */
  static String harmless(String text) {
    // Masked first, since cutting could leave the start of a secret that is then not recognised.
    return Ascii.truncate(Redaction.text(Ascii.truncate(text, 20 * MAX_WORD, "")), MAX_WORD, "…");
  }

  private static String keep(Param<?> param, String word) {
    if (param.name().startsWith("key") && NAMED_KEY.matcher(word).matches()) {
      return word;
    }
    if (param.secret()) {
      return Redaction.MASK;
    }
    if (param.name().equals("url")) {
      return word.regionMatches(true, 0, "data:", 0, 5)
          ? "data:"
          : harmless(
              WEB_ADDRESS.matcher(Ascii.truncate(word, 20 * MAX_WORD, "")).replaceFirst("$1$2"));
    }
    boolean known =
        !param.type().json().equals("string")
            || !param.type().choices().isEmpty()
            || NAMES_SOMETHING.matcher(param.name()).matches()
            || TargetParams.ONE.locatorParams().contains(param);
    return known ? harmless(word) : Redaction.MASK;
  }

  private static String quoted(String word) {
    return PLAIN.matcher(word).matches() ? word : Json.write(word);
  }
}
