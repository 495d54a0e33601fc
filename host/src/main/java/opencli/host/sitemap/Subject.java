package opencli.host.sitemap;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * What an id on the command line means, and what a mark is put on: an entry or one of its items.
 *
 * @param kind the word before the colon in {@code action:send} or {@code page:inbox}
 */
public record Subject(String kind, Entry entry, @Nullable Item item) {
  private static final List<String> ITEM_KINDS = List.of("action", "pitfall", "endpoint");

  public static Subject of(Entry entry) {
    return new Subject(entry.kind().word(), entry, null);
  }

  public static Subject action(Item action) {
    return new Subject("action", action.owner(), action);
  }

  /** Finds {@code id}, {@code kind:id}, {@code action:page/id} or {@code pages/id.md}. */
  static Subject find(Site site, String spelled) {
    String id =
        spelled
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^(page|workflow)s/", "$1:")
            .replaceFirst("\\.md$", "");
    String kind = id.contains(":") ? id.substring(0, id.indexOf(':')) : "";
    String name = id.substring(id.indexOf(':') + 1);
    List<Subject> found = new ArrayList<>();
    for (Kind each : Kind.values()) {
      site.entry(each, name).map(Subject::of).ifPresent(found::add);
    }
    Reference inPage = Reference.action(name);
    for (String each : ITEM_KINDS) {
      site.items(new Reference(each, inPage.id(), inPage.page()))
          .forEach(item -> found.add(new Subject(each, item.owner(), item)));
    }
    found.removeIf(subject -> !kind.isEmpty() && !subject.kind().equals(kind));
    if (found.size() == 1) {
      return found.get(0);
    }
    if (found.isEmpty()) {
      throw new Failure(
              SitemapError.SITEMAP_ENTRY_NOT_FOUND,
              "The sitemap of " + site.name() + " has nothing named " + Json.write(spelled) + ".")
          .hint(Hint.opencli("sitemap", "show", site.name()));
    }
    throw Failure.usage(Json.write(spelled) + " names several things. Use one of the candidates.")
        .with("candidates", found.stream().map(Subject::spelled).toList());
  }

  public String spelled() {
    if (item == null) {
      return kind + ":" + entry.id();
    }
    return kind + ":" + (entry.kind() == Kind.PAGE ? entry.id() + "/" : "") + item.id();
  }

  public boolean isMarkedBy(Overlay.Marker marker) {
    String by = item == null ? entry.text("stale_by").orElse("") : item.text("stale_by");
    return isStale() && by.equals(marker.word());
  }

  boolean isStale() {
    return item == null ? entry.is("stale") : item.isStale();
  }

  boolean isStaleAsShipped() {
    Entry shipped =
        new Entry(
            entry.kind(), entry.id(), entry.files().stream().filter(f -> !f.local()).toList());
    return item == null
        ? shipped.is("stale")
        : shipped.items(kind).stream()
            .anyMatch(each -> each.id().equals(item.id()) && each.isStale());
  }
}
