package opencli.host.snapshot;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The lines that came and went between two readings. */
final class StateDiff {
  /** The search is quadratic in the changes, and nobody reads more than this many. */
  private static final int MAX_CHANGES = 1500;

  private static final Pattern REF = Pattern.compile("\\[\\d+] ");

  private StateDiff() {}

  /**
   * Empty where the new lines are the shorter way to say it. A line that went is shown without its
   * refs, so that none is picked from it.
   */
  static Optional<List<String>> between(List<String> before, List<String> after) {
    List<String> changes = new ArrayList<>();
    try {
      for (AbstractDelta<String> delta : DiffUtils.diff(before, after, new Limit()).getDeltas()) {
        delta
            .getSource()
            .getLines()
            .forEach(line -> changes.add("- " + REF.matcher(line.stripLeading()).replaceAll("")));
        delta.getTarget().getLines().forEach(line -> changes.add("+ " + line));
      }
    } catch (TooManyChanges e) {
      return Optional.empty();
    }
    return size(changes) > Math.max(size(after), 1000) ? Optional.empty() : Optional.of(changes);
  }

  private static long size(List<String> lines) {
    return lines.stream().mapToLong(String::length).sum();
  }

  private static final class TooManyChanges extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final class Limit implements DiffAlgorithmListener {
    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int changes, int most) {
      if (changes > MAX_CHANGES) {
        throw new TooManyChanges();
      }
    }

    @Override
    public void diffEnd() {}
  }
}
