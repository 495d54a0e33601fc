package opencli.host.sitemap;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One site's sitemap, as its files were when it was loaded. */
public final class Site {
  private final Roots roots;
  private final List<SitemapFile> files;
  private final Map<Kind, Map<String, Entry>> entries = new HashMap<>();
  private final Map<String, Map<String, List<Item>>> items = new ConcurrentHashMap<>();

  /** {@code files} has the overlay's first. */
  Site(Roots roots, List<SitemapFile> files) {
    this.roots = roots;
    this.files = files;
    for (Kind kind : Kind.values()) {
      entries.put(kind, merge(kind, files.stream().filter(file -> file.kind() == kind).toList()));
    }
  }

  /** A file that states no id, or is too broken to, takes the id of another of the same name. */
  private static Map<String, Entry> merge(Kind kind, List<SitemapFile> files) {
    Map<String, String> stated = new HashMap<>();
    files.stream()
        .filter(file -> file.field(kind.idKey()).isPresent() && !file.isOverflow())
        .forEach(file -> stated.putIfAbsent(file.name(), file.id()));
    Map<String, List<SitemapFile>> byId = new TreeMap<>();
    for (SitemapFile file : files) {
      boolean states = file.field(kind.idKey()).isPresent() && !file.isOverflow();
      String id = states ? file.id() : stated.getOrDefault(file.name(), file.name());
      byId.computeIfAbsent(id, unused -> new ArrayList<>()).add(file);
    }
    Map<String, Entry> merged = new LinkedHashMap<>();
    byId.forEach((id, parts) -> merged.put(id, new Entry(kind, id, parts)));
    return merged;
  }

  public String name() {
    return roots.name();
  }

  public boolean exists() {
    return !roots.local().isEmpty() || !roots.global().isEmpty();
  }

  /** SITE.md, which is empty if the folder has none. */
  public Entry about() {
    return entry(Kind.SITE, "site").orElse(new Entry(Kind.SITE, "site", List.of()));
  }

  public List<Entry> all(Kind kind) {
    return List.copyOf(requireNonNull(entries.get(kind)).values());
  }

  /** By its id, else by the name of its file. */
  public Optional<Entry> entry(Kind kind, String id) {
    String wanted = id.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(requireNonNull(entries.get(kind)).get(wanted))
        .or(
            () ->
                all(kind).stream()
                    .filter(each -> each.files().stream().anyMatch(f -> f.name().equals(wanted)))
                    .findFirst());
  }

  /** Every action, pitfall or endpoint. */
  public List<Item> items(String kind) {
    return index(kind).values().stream().flatMap(List::stream).toList();
  }

  /** What a reference may mean: several items if it names no page and the id is not unique. */
  public List<Item> items(Reference reference) {
    List<Item> named = index(reference.kind()).getOrDefault(reference.id(), List.of());
    if (reference.page().isEmpty()) {
      return named;
    }
    Optional<Entry> page = entry(Kind.PAGE, reference.page());
    return named.stream().filter(item -> page.equals(Optional.of(item.owner()))).toList();
  }

  /** The page whose patterns match most precisely. */
  public Optional<Entry> pageAt(Address url) {
    return all(Kind.PAGE).stream()
        .map(page -> Map.entry(page, precision(page, url)))
        .filter(scored -> scored.getValue() >= 0)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  /** Whether the page's patterns allow this URL. A page without any is shared by all. */
  public static boolean allows(Entry page, Address url) {
    return page.texts("url_patterns").isEmpty() || precision(page, url) >= 0;
  }

  /** A page's own actions, and those of other pages that it lists. */
  List<Item> actionsOn(Entry page) {
    Set<Item> actions = new LinkedHashSet<>();
    page.items("action")
        .forEach(own -> actions.addAll(items(new Reference("action", own.id(), page.id()))));
    for (Reference reference : references(page.section("action"))) {
      if (reference.kind().equals("action")) {
        actions.addAll(items(reference));
      } else if (reference.id().startsWith("pages/_")) {
        items("action").stream()
            .filter(
                item ->
                    item.owner().files().stream().anyMatch(f -> f.place().equals(reference.id())))
            .forEach(actions::add);
      }
    }
    return List.copyOf(actions);
  }

  /** The workflows that can start here: all but those that are listed for other pages. */
  List<Entry> workflowsOn(Optional<Entry> page) {
    return all(Kind.WORKFLOW).stream()
        .filter(
            workflow ->
                workflow.texts("pages").isEmpty()
                    || workflow.texts("pages").stream()
                        .anyMatch(id -> page.isPresent() && entry(Kind.PAGE, id).equals(page)))
        .toList();
  }

  /** Where a session of its own starts: {@code url}, else the first host over https. */
  public Optional<Address> start() {
    return about()
        .text("url")
        .map(Address::of)
        .or(
            () ->
                hosts(about()).stream()
                    .filter(host -> !host.authority().contains("*"))
                    .findFirst()
                    .map(
                        host ->
                            host.isWeb() ? host : Address.of("https://" + host.authority() + "/")))
        .filter(Address::isWeb);
  }

  /** Whether it declares this host, or gives no way at all to tell where it is. */
  public boolean declares(Address url) {
    List<Address> hosts = hosts(about());
    return hosts.stream().anyMatch(url::isUnder)
        || (hosts.isEmpty() && about().texts("detect").isEmpty());
  }

  /** The hosts that SITE.md declares. A {@code site} without a dot or port is only a name. */
  static List<Address> hosts(Entry about) {
    Stream<String> site =
        about.texts("site").stream().filter(name -> name.matches("localhost|[^ ]*[.:][^ ]*"));
    Stream<String> others =
        Stream.of("hosts", "hostnames", "domains", "url").flatMap(key -> about.texts(key).stream());
    return Stream.concat(site, others)
        .map(Address::ofHost)
        .filter(host -> !host.host().isEmpty())
        .toList();
  }

  /** The pitfalls that these lines mention. */
  public List<Item> pitfallsIn(List<Line> lines) {
    return references(lines).stream()
        .filter(reference -> reference.kind().equals("pitfall"))
        .flatMap(reference -> items(reference).stream())
        .distinct()
        .toList();
  }

  /** The pitfalls that an entry holds or mentions. */
  public List<Item> pitfallsOf(Entry entry) {
    return pitfallsIn(
        entry.files().stream()
            .flatMap(file -> file.lines().stream().map(file.top()::withText))
            .toList());
  }

  Roots roots() {
    return roots;
  }

  List<SitemapFile> files() {
    return files;
  }

  private Map<String, List<Item>> index(String kind) {
    return items.computeIfAbsent(
        kind,
        unused ->
            Stream.of(Kind.values())
                .flatMap(each -> all(each).stream())
                .filter(entry -> !entry.id().matches("draft-.*|.*\\.draft"))
                .flatMap(entry -> entry.items(kind).stream())
                .collect(Collectors.groupingBy(Item::id, LinkedHashMap::new, Collectors.toList())));
  }

  private static List<Reference> references(List<Line> lines) {
    return lines.stream().flatMap(line -> Reference.in(line.text()).stream()).toList();
  }

  private static int precision(Entry page, Address url) {
    return page.texts("url_patterns").stream()
        .map(UrlPattern::new)
        .filter(pattern -> pattern.matches(url))
        .mapToInt(UrlPattern::precision)
        .max()
        .orElse(-1);
  }
}
