package opencli.host.redaction;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import opencli.host.text.Urls;

/** Credentials that were found under a telling name, so that they are also found without one. */
final class SeenSecrets {
  private static final int MAX_COUNT = 2000;
  private static final int SHORTEST = 7;
  private static final int LONGEST = 4096;

  /** What would mask ordinary text: a word, a constant's name, a short number, a date. */
  private static final Pattern ORDINARY =
      Pattern.compile("(?s)[A-Z]?[a-z]{0,15}|[a-z]+[_-][a-z]{0,8}|[\\d.:TZ-]{0,24}|.*\\s.*");

  private final Set<String> oldestFirst = new LinkedHashSet<>();
  private final Map<Integer, List<String>> byStart = new HashMap<>();
  private final BitSet starts = new BitSet();

  void add(String secret) {
    if (!oldestFirst.contains(secret) && !ORDINARY.matcher(secret).matches()) {
      addAnyway(secret);
      addAnyway(Urls.decode(secret.replace("+", "%2B")));
    }
  }

  void addAnyway(String secret) {
    if (secret.length() < SHORTEST
        || secret.length() > LONGEST
        || oldestFirst.contains(secret)
        || secret.contains(Redaction.MASK)) {
      return;
    }
    oldestFirst.add(secret);
    starts.set(start(secret, 0));
    byStart.computeIfAbsent(start(secret, 0), start -> new ArrayList<>()).add(secret);
    if (oldestFirst.size() > MAX_COUNT) {
      String oldest = oldestFirst.iterator().next();
      oldestFirst.remove(oldest);
      byStart.computeIfPresent(
          start(oldest, 0), (start, same) -> same.remove(oldest) && same.isEmpty() ? null : same);
    }
  }

  String mask(String text) {
    if (oldestFirst.isEmpty()) {
      return text;
    }
    Masking masking = new Masking(text, secret -> {});
    for (int at = 0; at + SHORTEST <= text.length(); at++) {
      int start = start(text, at);
      if (starts.get(start)) {
        int longest = 0;
        for (String secret : byStart.getOrDefault(start, List.of())) {
          longest = text.startsWith(secret, at) ? Math.max(longest, secret.length()) : longest;
        }
        masking.hide(at, at + longest);
      }
    }
    return masking.result();
  }

  private static int start(String text, int at) {
    return ((text.charAt(at) * 131 + text.charAt(at + 3)) * 131 + text.charAt(at + SHORTEST - 1))
        & 0xFFFFF;
  }
}
