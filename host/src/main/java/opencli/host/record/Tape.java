package opencli.host.record;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The moves of one recording. Events and commands add to it from different threads. */
final class Tape {
  static final int MAX_MOVES = 1_000;

  private final List<Move> moves = new ArrayList<>();
  private final Set<String> gaps = new LinkedHashSet<>();

  synchronized void add(Move move) {
    while (!moves.isEmpty() && move.replaces(moves.get(moves.size() - 1))) {
      moves.remove(moves.size() - 1);
    }
    if (moves.size() < MAX_MOVES) {
      moves.add(move);
    } else {
      gap("Only the first 1,000 steps were kept.");
    }
  }

  /** Something that happened and that a replay will not do. */
  synchronized void gap(String sentence) {
    gaps.add(sentence);
  }

  synchronized Optional<Move> last() {
    return moves.isEmpty() ? Optional.empty() : Optional.of(moves.get(moves.size() - 1));
  }

  synchronized List<Move> moves() {
    return List.copyOf(moves);
  }

  synchronized List<String> gaps() {
    return List.copyOf(gaps);
  }
}
