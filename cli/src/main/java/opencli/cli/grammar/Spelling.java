package opencli.cli.grammar;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a mistyped word was probably meant to be. */
final class Spelling {
  private Spelling() {}

  static Optional<String> closest(String typed, Collection<String> names) {
    String word = typed.toLowerCase(Locale.ROOT);
    int allowed = word.length() > 5 ? 2 : word.length() > 2 ? 1 : 0;
    return names.stream()
        .sorted()
        .filter(name -> Math.abs(name.length() - word.length()) <= allowed)
        .filter(name -> edits(word, name) <= allowed)
        .min(Comparator.comparingInt(name -> edits(word, name)))
        .or(() -> names.stream().filter(n -> word.length() > 2 && n.startsWith(word)).findFirst());
  }

  /** Insertions, deletions, replacements and swaps of neighbours. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
