package opencli.host.collect;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Our place in one page's list: tells the items of a new look from those already taken.
 *
 * <p>Neither an item's text nor its element identifies it, since rows can read alike and elements
 * are recycled. So each look is made to overlap the one before, and the last item taken, the
 * anchor, is found in it again by its position and its neighbours. What follows it is new.
 */
final class Place {
  /** How many items before the anchor are compared. */
  private static final int NEIGHBOURS = 20;

  private final Set<Integer> takenIndexes = new HashSet<>();
  private List<Item> window = List.of();
  private long lastNode;
  private int numberedNodes;

  /** How a candidate for the anchor and the items before it compare with the last look. */
  private record Fit(int position, int matches, int conflicts, boolean varied, double distance) {}

  long lastNode() {
    return lastNode;
  }

  /** The last item of the last accepted look. */
  Optional<Item> anchor() {
    int last = window.size() - 1;
    // A grid keeps a focused or pinned row rendered, however far away it is.
    while (last > 0
        && isIndexed(window)
        && window.get(last).index() > window.get(last - 1).index() + 1
        && window.size() - last < 3) {
      last--;
    }
    return last < 0 ? Optional.empty() : Optional.of(window.get(last));
  }

  /**
   * The items that have not been taken, or empty if the place is lost.
   *
   * @param scrolled whether we scrolled here from the last look, so that positions can be trusted
   */
  Optional<List<Item>> unseenIn(Sample sample, boolean scrolled) {
    List<Item> items = sample.items();
    if (window.isEmpty() || items.isEmpty()) {
      return Optional.of(items);
    }
    if (isIndexed(window) && isIndexed(items)) {
      return Optional.of(
          items.stream().filter(item -> !takenIndexes.contains(item.index())).toList());
    }
    Item anchor = window.get(window.size() - 1);
    boolean passed = scrolled && anchor.top() + anchor.height() <= sample.view().top();
    OptionalInt found = find(anchor, sample, scrolled, passed);
    if (found.isPresent()) {
      return Optional.of(after(found.getAsInt(), anchor, sample));
    }
    // A selector that picks only some rows leaves stretches with no overlap.
    return passed
        ? Optional.of(
            items.stream().filter(item -> item.top() > anchor.top() + anchor.height() / 2).toList())
        : Optional.empty();
  }

  /**
   * Whether recycled elements have moved and still show what they showed before. A text that many
   * rows have may come again by chance, so it counts only if no row at all has changed.
   */
  boolean hasLeftovers(List<Item> items) {
    Map<Long, Item> before = window.stream().collect(Collectors.toMap(Item::node, item -> item));
    Multiset<Item.Content> contents =
        window.stream().map(Item::content).collect(ImmutableMultiset.toImmutableMultiset());
    List<Item> leftovers =
        items.stream().filter(item -> item.isMovedUnchanged(before.get(item.node()))).toList();
    return leftovers.stream().anyMatch(item -> contents.count(item.content()) == 1)
        || (leftovers.size() == items.size() && contents.elementSet().size() > 1);
  }

  void accept(Sample sample) {
    if (!sample.items().isEmpty()) {
      window = sample.items();
      window.forEach(item -> takenIndexes.add(item.index()));
      lastNode = sample.lastNode();
      numberedNodes = sample.numberedNodes();
    }
  }

  private OptionalInt find(Item anchor, Sample sample, boolean scrolled, boolean passed) {
    List<Item> items = sample.items();
    List<Fit> fits =
        IntStream.range(0, items.size())
            .mapToObj(i -> fit(items, i))
            .sorted(Comparator.comparingDouble(Fit::distance))
            .toList();
    Predicate<Fit> near = fit -> fit.distance() <= Math.max(1, anchor.height() / 2);
    Predicate<Fit> exact = fit -> fit.conflicts() == 0;
    List<Predicate<Fit>> bestFirst =
        List.of(
            near.and(exact),
            fit -> isSameElement(items.get(fit.position()), anchor) && hasOnlyGrown(sample),
            exact.and(fit -> fit.varied() || !passed),
            near.and(fit -> fit.matches() > fit.conflicts()),
            fit -> fit.varied() && fit.matches() > 2 * fit.conflicts(),
            // Every row has changed where it stands, as live prices do.
            near.and(fit -> scrolled));
    return bestFirst.stream()
        .flatMap(test -> fits.stream().filter(test))
        .mapToInt(Fit::position)
        .findFirst();
  }

  private Fit fit(List<Item> items, int position) {
    Item anchor = window.get(window.size() - 1);
    int overlap = Math.min(NEIGHBOURS, Math.min(position + 1, window.size()));
    int matches = 0;
    boolean varied = false;
    for (int back = 0; back < overlap; back++) {
      Item item = items.get(position - back);
      if (item.readsLike(window.get(window.size() - 1 - back))) {
        matches++;
        varied |= !item.readsLike(anchor);
      }
    }
    return new Fit(
        position, matches, overlap - matches, varied, items.get(position).distanceTo(anchor));
  }

  /** What follows the anchor, and in a list that keeps its elements also what was put in above. */
  private List<Item> after(int position, Item anchor, Sample sample) {
    List<Item> items = sample.items();
    boolean keepsElements = hasOnlyGrown(sample) && isSameElement(items.get(position), anchor);
    return IntStream.range(0, items.size())
        .filter(i -> i > position || (keepsElements && items.get(i).node() > lastNode))
        .mapToObj(items::get)
        .toList();
  }

  private boolean hasOnlyGrown(Sample sample) {
    return sample.knownNodes() == numberedNodes;
  }

  private static boolean isSameElement(Item item, Item anchor) {
    return item.node() == anchor.node() && item.readsLike(anchor);
  }

  static boolean isIndexed(List<Item> items) {
    return items.stream().allMatch(item -> item.index() > 0);
  }
}
