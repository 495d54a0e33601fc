package opencli.host.collect;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One look at a list.
 *
 * @param items in the order shown, without those that were sent before and are far above the view
 * @param lastNode the highest node number so far
 * @param knownNodes how many of the list's elements had a number at the last accepted look
 * @param numberedNodes how many have one now
 * @param busy whether the page shows that it is loading
 * @param place the address and the numbers in the text, which tell equal-looking pages apart
 */
record Sample(
    List<Item> items,
    long lastNode,
    int knownNodes,
    int numberedNodes,
    View view,
    boolean busy,
    String place) {
  /**
   * @param blank whether nothing is drawn in the view below the last item
   */
  record View(double top, double height, boolean atEnd, boolean blank) {}

  List<Item.Content> contents() {
    return items.stream().map(Item::content).toList();
  }

  /** Whether the list has held still since an earlier look. */
  boolean isStillSince(Sample earlier) {
    return items.size() == earlier.items.size()
        && IntStream.range(0, items.size())
            .allMatch(
                i ->
                    items.get(i).readsLike(earlier.items.get(i))
                        && items.get(i).distanceTo(earlier.items.get(i)) < 1);
  }
}
