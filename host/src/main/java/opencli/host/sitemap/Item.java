package opencli.host.sitemap;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import opencli.host.json.Fields;

/** An action, pitfall or endpoint. Each of its fields comes from the first layer that has it. */
public final class Item {
  private final String id;
  private final Entry owner;
  private final List<Section> parts;

  Item(String id, Entry owner, List<Section> parts) {
    this.id = id;
    this.owner = owner;
    this.parts = parts;
  }

  public String id() {
    return id;
  }

  /** The id in the author's letter case. */
  String written() {
    String heading = heading().text();
    int from = heading.toLowerCase(Locale.ROOT).indexOf(id, heading.indexOf(':'));
    return heading.regionMatches(true, from, id, 0, id.length())
        ? heading.substring(from, from + id.length())
        : id;
  }

  /** The page, or other file, that holds it. */
  public Entry owner() {
    return owner;
  }

  public Line heading() {
    return parts.get(0).heading();
  }

  public List<Line> field(String label) {
    return parts.stream()
        .map(part -> part.fields().get(label))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(List.of());
  }

  public String text(String label) {
    return field(label).stream().map(Line::text).collect(Collectors.joining("; "));
  }

  /** Its fenced steps, unless a nearer layer replaces them with a {@code do} line. */
  public List<Line> steps() {
    return parts.stream()
        .filter(part -> !part.steps().isEmpty() || part.fields().containsKey("do"))
        .findFirst()
        .map(Section::steps)
        .orElse(List.of());
  }

  public boolean isStale() {
    return Field.isYes(text("stale"));
  }

  /** Every field as one line of text. */
  public Fields toFields() {
    Fields all = Fields.of("id", id);
    parts.forEach(part -> part.fields().keySet().forEach(label -> all.and(label, text(label))));
    List<String> steps = steps().stream().map(block -> block.text().strip()).toList();
    return all.and("do", steps.isEmpty() ? null : String.join("\n", steps));
  }

  List<Section> parts() {
    return parts;
  }
}
