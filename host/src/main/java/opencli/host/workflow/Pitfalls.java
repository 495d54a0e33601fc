package opencli.host.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.sitemap.Item;
import opencli.host.sitemap.Line;
import opencli.host.sitemap.Site;

/** Picks the pitfall that bears on a failed step. */
final class Pitfalls {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]{4,}+");
  private static final Set<String> COMMON =
      Set.of(
          "click", "fill", "type", "wait", "assert", "text", "role", "name", "label", "button",
          "timeout", "visible", "with", "that", "this", "page", "from", "found", "when", "after",
          "element", "matches", "there", "have");

  private Pitfalls() {}

  /** One named by the step's line, the comment above it or its action, else the closest. */
  static Optional<Item> relevant(Plan plan, Task task, Failure seen) {
    Site site = plan.site();
    Item action = task.action();
    List<Line> naming = new ArrayList<>(around(plan, task));
    if (action != null) {
      Stream.of("fail", "recover", "pre", "post", "notes")
          .map(action::field)
          .forEach(naming::addAll);
    }
    Set<String> words =
        words(task.at().text() + " " + (action == null ? "" : action.id()) + " " + seen.message());
    List<Item> mentioned = site.pitfallsOf(plan.workflow());
    return site.pitfallsIn(naming).stream()
        .findFirst()
        .or(() -> closest(mentioned, words))
        .or(() -> closest(site.items("pitfall"), words))
        .or(() -> mentioned.stream().findFirst());
  }

  private static List<Line> around(Plan plan, Task task) {
    Item action = task.action();
    List<Line> near = new ArrayList<>();
    for (Line block : action == null ? plan.workflow().steps() : action.steps()) {
      List<String> lines = block.text().lines().toList();
      int index = task.at().number() - block.number();
      if (block.file().equals(task.at().file()) && index >= 0 && index < lines.size()) {
        do {
          near.add(block.withText(lines.get(index--)));
        } while (index >= 0 && lines.get(index).strip().startsWith("#"));
      }
    }
    return near;
  }

  private static Optional<Item> closest(List<Item> pitfalls, Set<String> words) {
    return pitfalls.stream()
        .map(
            each ->
                Map.entry(
                    each,
                    words(each.id() + " " + each.text("trigger") + " " + each.text("symptom"))
                        .stream()
                        .filter(words::contains)
                        .count()))
        .filter(scored -> scored.getValue() > 0)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(word -> word.group())
        .filter(word -> !COMMON.contains(word))
        .collect(Collectors.toSet());
  }
}
