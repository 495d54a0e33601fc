package opencli.host.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Scrolls through made-up virtual lists, and checks that every row is taken exactly once. */
class PlaceTest {
  private static final int VIEW = 300;

  private enum Elements {
    KEPT_PER_ROW,
    RECYCLED_IN_A_RING,
    RECYCLED_BY_SLOT,
    ALWAYS_NEW
  }

  @Test
  void everyRowIsTakenOnceWhateverItReadsAndHoweverItIsRendered() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      int words = List.of(1, 2, 5, 1000).get(seed % 4);
      List<Item> rows = new ArrayList<>();
      for (double top = 0; rows.size() < 200; top += rows.get(rows.size() - 1).height()) {
        rows.add(
            row(
                rows.size(),
                "w" + random.nextInt(words),
                top,
                15 + random.nextInt(1 + seed % 7 * 15)));
      }

      List<Item> taken = scrollThrough(rows, Elements.values()[seed / 4 % 4], random.nextInt(6));

      assertThat(taken)
          .as("seed " + seed)
          .extracting(Item::top)
          .isEqualTo(rows.stream().map(Item::top).toList());
    }
  }

  @Test
  void theAnchorIsFoundByItsNeighboursAfterThePageHasShifted() {
    Place place = new Place();
    place.accept(sample(0, List.of(row(1, "a", 0, 20), row(2, "b", 20, 20), row(3, "c", 40, 20))));

    var unseen =
        place.unseenIn(
            sample(0, List.of(row(4, "b", 0, 20), row(5, "c", 20, 20), row(6, "d", 40, 20))), true);

    assertThat(unseen.orElseThrow()).extracting(Item::text).containsExactly("d");
  }

  @Test
  void aListThatWasReplacedHasNoPlace() {
    Place place = new Place();
    place.accept(sample(0, List.of(row(1, "a", 0, 20), row(2, "b", 20, 20))));

    assertThat(place.unseenIn(sample(0, List.of(row(3, "c", 0, 20), row(4, "d", 20, 20))), false))
        .isEmpty();
  }

  private static List<Item> scrollThrough(List<Item> rows, Elements elements, int overscan) {
    Place place = new Place();
    List<Item> taken = new ArrayList<>();
    Set<Long> before = Set.of();
    for (double top = 0; ; top = Math.max(top, place.anchor().orElseThrow().top() - VIEW / 10.0)) {
      List<Item> shown = render(rows, top, overscan, elements, taken.size());
      int known = (int) shown.stream().map(Item::node).filter(before::contains).count();
      Sample sample =
          new Sample(
              shown,
              shown.stream().mapToLong(Item::node).max().orElseThrow(),
              known,
              shown.size(),
              new Sample.View(top, VIEW, false, false),
              false,
              "");
      if (!taken.addAll(place.unseenIn(sample, true).orElseThrow())) {
        return taken;
      }
      place.accept(sample);
      before = shown.stream().map(Item::node).collect(Collectors.toSet());
    }
  }

  private static List<Item> render(
      List<Item> rows, double top, int overscan, Elements elements, int round) {
    int first =
        Math.max(
            0,
            (int) rows.stream().filter(row -> row.top() + row.height() <= top).count() - overscan);
    int end =
        Math.min(
            rows.size(),
            (int) rows.stream().filter(row -> row.top() < top + VIEW).count() + overscan);
    return IntStream.range(first, end)
        .mapToObj(
            i -> {
              long node =
                  switch (elements) {
                    case KEPT_PER_ROW -> i;
                    case RECYCLED_IN_A_RING -> i % 32;
                    case RECYCLED_BY_SLOT -> i - first;
                    case ALWAYS_NEW -> 1000L * round + i;
                  };
              return row(node, rows.get(i).text(), rows.get(i).top(), rows.get(i).height());
            })
        .toList();
  }

  private static Sample sample(double top, List<Item> items) {
    return new Sample(
        items,
        items.get(items.size() - 1).node(),
        0,
        items.size(),
        new Sample.View(top, VIEW, false, false),
        false,
        "");
  }

  private static Item row(long node, String text, double top, double height) {
    return new Item(node, 0, text, Map.of(), Item.State.READY, top, 0, height);
  }
}
