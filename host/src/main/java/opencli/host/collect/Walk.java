package opencli.host.collect;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import opencli.host.collect.ListWatch.Look;
import opencli.host.collect.ListWatch.News;
import opencli.host.command.Call;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import opencli.host.page.PageError;

/** One run through a list: reads it, moves on, and keeps what it has read whatever happens. */
final class Walk {
  /** After this many pages in a row that read like earlier ones, the site is taken to be stuck. */
  private static final int MAX_REPEATS = 3;

  private final Call call;
  private final Plan plan;
  private final ListWatch watch;
  private final List<Item> taken = new ArrayList<>();
  private final Map<List<Item.Content>, Set<String>> placesOfPages = new HashMap<>();
  private Place place = new Place();
  private int pageStart;
  private int pages;
  private int hidden;

  Walk(Call call, Plan plan, ListWatch watch) {
    this.call = call;
    this.plan = plan;
    this.watch = watch;
  }

  /** What has been read so far, up to the limit. */
  List<Item> items() {
    sortPage();
    return taken.subList(0, Math.min(taken.size(), plan.limit()));
  }

  int pages() {
    return pages;
  }

  /** How many matches were left out because a person could not see them. */
  int hidden() {
    return hidden;
  }

  Stop run() {
    if (plan.scroll()) {
      // A look before the jump to the top tells which rows are stale after it.
      place.accept(
          watch.await(
              new Look(0, null, true),
              sample -> sample.view().top() == 0 ? News.ARRIVED : judgeFirst(sample)));
    }
    Sample first = watch.await(startOfPage(), this::judgeFirst);
    if (first.items().isEmpty()) {
      throw new Failure(
              PageError.SELECTOR_NOT_FOUND,
              "Nothing visible matches " + Json.write(plan.css()) + ".")
          .hint(call.hint("state"));
    }
    isRepeat(first);
    return plan.next() == null
        ? readPage(first)
        : turnPages(first, new Pager(call, plan, plan.next()));
  }

  private Stop turnPages(Sample first, Pager next) {
    int repeats = 0;
    int beforeRepeats = 0;
    for (Sample page = first; ; ) {
      Stop stop = readPage(page);
      if (stop == Stop.LIMIT || stop.isFailure()) {
        return stop;
      }
      beforeRepeats = repeats == 0 ? taken.size() : beforeRepeats;
      Optional<Stop> end = next.press();
      if (end.isPresent()) {
        return end.get();
      }
      Sample before = page;
      page = watch.await(startOfPage(), sample -> judgeTurn(before, sample));
      if (page.items().isEmpty()
          || (page.contents().equals(before.contents()) && page.place().equals(before.place()))) {
        return page.busy()
            ? Stop.STILL_LOADING
            : page.items().isEmpty() ? Stop.END : Stop.NO_CHANGE;
      }
      boolean circled =
          placesOfPages.getOrDefault(page.contents(), Set.of()).contains(page.place());
      repeats = isRepeat(page) ? repeats + 1 : 0;
      if (circled || repeats > MAX_REPEATS) {
        sortPage();
        taken.subList(circled ? taken.size() : beforeRepeats, taken.size()).clear();
        pageStart = taken.size();
        return Stop.REPEATED_PAGE;
      }
    }
  }

  @CanIgnoreReturnValue
  private boolean isRepeat(Sample page) {
    Set<String> places =
        placesOfPages.computeIfAbsent(page.contents(), contents -> new HashSet<>());
    places.add(page.place());
    return places.size() > 1;
  }

  /** Reads a page to its end, scrolling and pressing for more as asked. */
  private Stop readPage(Sample first) {
    sortPage();
    place = new Place();
    pageStart = taken.size();
    pages++;
    Optional<Stop> stop = take(first, first.items());
    Pager more = plan.more() == null ? null : new Pager(call, plan, plan.more());
    Sample latest = first;
    while (stop.isEmpty()) {
      stop =
          plan.scroll()
              ? Optional.of(scrollToEnd(latest)).filter(end -> end != Stop.END || more == null)
              : Optional.empty();
      if (stop.isPresent() || more == null) {
        return stop.orElse(Stop.SINGLE_PAGE);
      }
      stop = more.press();
      if (stop.isEmpty()) {
        latest =
            watch.await(new Look(place.lastNode(), null, true), sample -> judgeStep(sample, false));
        stop = takeAfterPress(latest);
      }
    }
    return stop.get();
  }

  private Optional<Stop> takeAfterPress(Sample sample) {
    Optional<List<Item>> unseen = place.unseenIn(sample, false);
    if (unseen.isEmpty()) {
      return Optional.of(Stop.LOST_PLACE);
    }
    if (unseen.get().isEmpty() && (!plan.scroll() || sample.view().atEnd())) {
      return Optional.of(sample.busy() ? Stop.STILL_LOADING : Stop.NO_CHANGE);
    }
    return take(sample, unseen.get());
  }

  private Stop scrollToEnd(Sample start) {
    Sample sample = start;
    for (boolean gained = true; ; ) {
      Sample.View view = sample.view();
      // The anchor stays in view, so that the next look overlaps this one.
      double to =
          gained
              ? place.anchor().map(Item::top).orElse(0.0) - view.height() / 10
              : view.top() + view.height() * 0.8;
      sample = watch.await(new Look(place.lastNode(), to, false), next -> judgeStep(next, true));
      Optional<List<Item>> unseen = place.unseenIn(sample, true);
      if (unseen.isEmpty()) {
        return Stop.LOST_PLACE;
      }
      boolean stuck = !gained && sample.view().top() <= view.top();
      gained = !unseen.get().isEmpty();
      Optional<Stop> stop = gained ? take(sample, unseen.get()) : Optional.empty();
      if (stop.isPresent()) {
        return stop.get();
      }
      if (!gained && (sample.view().atEnd() || stuck)) {
        return sample.busy() ? Stop.STILL_LOADING : Stop.END;
      }
    }
  }

  private Optional<Stop> take(Sample sample, List<Item> unseen) {
    place.accept(sample);
    List<Item> loaded =
        unseen.stream().takeWhile(item -> item.state() != Item.State.LOADING).toList();
    List<Item> seen = loaded.stream().filter(item -> item.state() != Item.State.UNSEEN).toList();
    taken.addAll(seen);
    hidden += loaded.size() - seen.size();
    call.caller().status("Collected " + Math.min(taken.size(), plan.limit()) + " items");
    if (taken.size() >= plan.limit()) {
      return Optional.of(Stop.LIMIT);
    }
    return loaded.size() < unseen.size() ? Optional.of(Stop.STILL_LOADING) : Optional.empty();
  }

  private News judgeFirst(Sample sample) {
    boolean staysOnPage = plan.next() == null;
    return judge(sample.items(), staysOnPage && !sample.busy() ? News.ARRIVED : News.ARRIVING);
  }

  /** A page that is shorter than the last, or reads the same, may not have been drawn yet. */
  private News judgeTurn(Sample before, Sample sample) {
    boolean same = sample.contents().equals(before.contents());
    return judge(
        sample.items(),
        same || sample.items().size() < before.items().size() ? News.NONE : News.ARRIVING);
  }

  private News judgeStep(Sample sample, boolean scrolled) {
    List<Item> unseen = place.unseenIn(sample, scrolled).orElse(null);
    if (unseen == null) {
      return News.NONE;
    }
    if (unseen.isEmpty()) {
      // Something other than items fills the view, such as a footer, and there is more below it.
      boolean passing = scrolled && !sample.view().atEnd() && !sample.view().blank();
      return passing ? News.ARRIVING : News.NONE;
    }
    return judge(unseen, scrolled ? News.ARRIVED : News.ARRIVING);
  }

  private News judge(List<Item> items, News ifReady) {
    if (items.stream().anyMatch(item -> item.state() == Item.State.LOADING)) {
      return News.PROMISED;
    }
    return !items.isEmpty()
            && items.stream().allMatch(item -> item.state() == Item.State.READY)
            && !place.hasLeftovers(items)
        ? ifReady
        : News.NONE;
  }

  private Look startOfPage() {
    return new Look(0, plan.scroll() ? 0.0 : null, true);
  }

  /** A grid's own numbering outranks the order in which its rows were rendered. */
  private void sortPage() {
    List<Item> page = taken.subList(pageStart, taken.size());
    if (Place.isIndexed(page)) {
      page.sort(Comparator.comparingInt(Item::index));
    }
  }
}
