package opencli.host.sitemap;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The site, a page or a workflow, with its layers merged: each key, section and action comes from
 * the overlay if it is there, and else from the shipped file.
 */
public final class Entry {
  static final int FRESH_DAYS = 30;

  private final Kind kind;
  private final String id;
  private final List<SitemapFile> files;

  Entry(Kind kind, String id, List<SitemapFile> files) {
    this.kind = kind;
    this.id = id;
    this.files = files;
  }

  public Kind kind() {
    return kind;
  }

  public String id() {
    return id;
  }

  /** The top of the file that has the most to say, for a message about the whole entry. */
  public Line top() {
    return files.stream()
        .max(Comparator.comparing(file -> file.lines().size()))
        .orElseThrow()
        .top();
  }

  /** Throws unless every one of its files could be read. */
  public void requireReadable() {
    for (SitemapFile file : files) {
      if (file.unreadable() != null) {
        throw file.unreadable().toFailure();
      }
    }
  }

  public Optional<Field> field(String key) {
    return files.stream().flatMap(file -> file.field(key).stream()).findFirst();
  }

  public Optional<String> text(String key) {
    return field(key).map(Field::text).filter(text -> !text.isEmpty());
  }

  public List<String> texts(String key) {
    return field(key).map(Field::texts).orElse(List.of());
  }

  public boolean is(String key) {
    return text(key).filter(Field::isYes).isPresent();
  }

  /** The lines under the headings that have this word in them. */
  public List<Line> section(String word) {
    return firstFound(section -> section.isTitled(word) ? section.body() : List.of());
  }

  /** The fenced {@code steps} blocks that belong to no action. */
  public List<Line> steps() {
    return firstFound(section -> section.isItem() ? List.of() : section.steps());
  }

  /** Its actions, pitfalls or endpoints. */
  public List<Item> items(String kind) {
    Map<String, List<Section>> parts = new LinkedHashMap<>();
    for (SitemapFile file : files) {
      for (Section section : file.sections()) {
        section
            .itemId(kind)
            .ifPresent(id -> parts.computeIfAbsent(id, unused -> new ArrayList<>()).add(section));
      }
    }
    return parts.entrySet().stream()
        .map(each -> new Item(each.getKey(), this, each.getValue()))
        .toList();
  }

  /** {@code invalid}, {@code stale}, {@code draft}, {@code unverified} or {@code stale_age}. */
  public Optional<String> doubt(LocalDate today) {
    if (files.stream().anyMatch(file -> file.unreadable() != null)) {
      return Optional.of("invalid");
    }
    if (is("stale") || is("draft")) {
      return Optional.of(is("stale") ? "stale" : "draft");
    }
    Optional<LocalDate> verified = text("last_verified").flatMap(Entry::date);
    return verified.isEmpty()
        ? Optional.of("unverified")
        : verified.filter(date -> isOld(date, today)).map(date -> "stale_age");
  }

  static boolean isOld(LocalDate date, LocalDate today) {
    return date.isBefore(today.minusDays(FRESH_DAYS));
  }

  /** Reads YYYY-MM-DD, and ignores a time of day after it. */
  static Optional<LocalDate> date(String text) {
    try {
      return Optional.of(LocalDate.parse(text.split("[T ]", -1)[0]));
    } catch (DateTimeParseException e) {
      // Lint reports it. Until it is mended the entry counts as unverified.
      return Optional.empty();
    }
  }

  List<SitemapFile> files() {
    return files;
  }

  private List<Line> firstFound(Function<Section, List<Line>> pick) {
    return files.stream()
        .map(file -> file.sections().stream().flatMap(each -> pick.apply(each).stream()).toList())
        .filter(lines -> !lines.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
