package opencli.host.sitemap;

import com.google.common.collect.Iterables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;

/** Every sitemap on this machine. Each look-up sees the files as they are at that moment. */
public final class Library {
  static final int MAX_FILES = 2_000;
  static final int MAX_FOLDER_DEPTH = 5;

  private final Path overlays;
  private final Path shipped;
  private final Clock clock;
  private final FileCache cache = new FileCache();

  public Library(Path overlays, Path shipped, Clock clock) {
    this.overlays = overlays;
    this.shipped = shipped;
    this.clock = clock;
  }

  public LocalDate today() {
    return LocalDate.now(clock);
  }

  public List<Site> all() {
    return roots().values().stream().map(this::load).toList();
  }

  /** By the name of its folder, or by a host. */
  public Optional<Site> named(String name) {
    Map<String, Roots> all = roots();
    return Optional.ofNullable(all.get(name.toLowerCase(Locale.ROOT)))
        .or(() -> name.contains(".") ? locate(all, Address.ofHost(name)) : Optional.empty())
        .map(this::load);
  }

  public Site require(String name) {
    return named(name)
        .orElseThrow(
            () ->
                new Failure(
                        SitemapError.UNKNOWN_SITE, "No sitemap is named " + Json.write(name) + ".")
                    .with("sites", roots().keySet().stream().limit(50).toList())
                    .hint(Hint.opencli("sitemap", "list")));
  }

  /**
   * The site that declares this host, else the one named after its registrable domain, else the
   * first whose {@code detect} selectors {@code recognise} picks out.
   */
  public Optional<Site> at(
      Address url, Function<Map<String, List<String>>, Optional<String>> recognise) {
    if (!url.isWeb()) {
      return Optional.empty();
    }
    Map<String, Roots> all = roots();
    return locate(all, url).or(() -> detect(all, recognise)).map(this::load);
  }

  /** A sitemap folder or file that is not installed, for lint. */
  Site foreign(Path path) {
    Path root = path;
    if (Files.isRegularFile(path)) {
      // One file is checked among its neighbours, which its references lead to.
      root =
          Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
              .limit(MAX_FOLDER_DEPTH)
              .filter(folder -> list(folder).stream().anyMatch("site.md"::equalsIgnoreCase))
              .findFirst()
              .orElse(path);
    }
    return load(new Roots(String.valueOf(root.getFileName()), root, List.of(root), List.of()));
  }

  /** The site of this name, which has no files if it is new. */
  public Site orNew(String name) {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,99}")) {
      throw Failure.usage(
          "A site's name is letters, digits, dots, dashes and _, not " + Json.write(name) + ".");
    }
    String key = name.toLowerCase(Locale.ROOT);
    return load(roots().getOrDefault(key, new Roots(key, overlay(key), List.of(), List.of())));
  }

  private Optional<Roots> locate(Map<String, Roots> all, Address url) {
    Roots best = null;
    int longest = 0;
    for (Roots roots : all.values()) {
      for (Address host : Site.hosts(about(roots))) {
        // Between equals, the user's own sitemap is the one that they mean.
        int length = 2 * host.authority().length() + (roots.local().isEmpty() ? 0 : 1);
        if (length > longest && url.isUnder(host)) {
          best = roots;
          longest = length;
        }
      }
    }
    return Optional.ofNullable(best)
        .or(() -> Optional.ofNullable(all.get(url.host())))
        .or(() -> Optional.ofNullable(all.get(url.registrableName())));
  }

  private Optional<Roots> detect(
      Map<String, Roots> all, Function<Map<String, List<String>>, Optional<String>> recognise) {
    Map<String, List<String>> selectors = new LinkedHashMap<>();
    all.forEach((name, roots) -> selectors.put(name, about(roots).texts("detect")));
    selectors.values().removeIf(List::isEmpty);
    return selectors.isEmpty() ? Optional.empty() : recognise.apply(selectors).map(all::get);
  }

  private Map<String, Roots> roots() {
    Map<String, List<Path>> global = new HashMap<>();
    for (String child : list(shipped)) {
      String name = child.toLowerCase(Locale.ROOT);
      if (name.endsWith(".md")
          ? !name.equals("readme.md")
          : Files.isDirectory(shipped.resolve(child))) {
        String site = name.endsWith(".md") ? name.substring(0, name.length() - 3) : name;
        global.computeIfAbsent(site, unused -> new ArrayList<>()).add(shipped.resolve(child));
      }
    }
    Map<String, Roots> all = new TreeMap<>();
    global.forEach(
        (name, paths) -> all.put(name, new Roots(name, overlay(name), List.of(), paths)));
    for (String child : list(overlays)) {
      String name = child.toLowerCase(Locale.ROOT);
      Path folder = overlay(child);
      List<Path> local =
          Stream.of(folder, folder.resolveSibling("sitemap.md"))
              .filter(path -> path.toFile().exists())
              .toList();
      if (!local.isEmpty()) {
        all.put(name, new Roots(name, folder, local, global.getOrDefault(name, List.of())));
      }
    }
    return all;
  }

  private Path overlay(String name) {
    return overlays.resolve(name).resolve("sitemap");
  }

  /** SITE.md alone, so that finding a site does not read the pages of all the others. */
  private Entry about(Roots roots) {
    return new Entry(Kind.SITE, "site", read(roots, place -> place.equals("site.md")));
  }

  private Site load(Roots roots) {
    return new Site(roots, read(roots, place -> true));
  }

  private List<SitemapFile> read(Roots roots, Predicate<String> wanted) {
    List<SitemapFile> files = new ArrayList<>();
    for (Path root : Iterables.concat(roots.local(), roots.global())) {
      boolean local = roots.local().contains(root);
      Map<Path, String> places = new LinkedHashMap<>();
      if (Files.isDirectory(root)) {
        collect(root, "", wanted, places);
      } else {
        places.put(root, "site.md");
      }
      places.forEach((path, place) -> cache.read(path, place, local).ifPresent(files::add));
    }
    return files;
  }

  private static void collect(
      Path folder, String prefix, Predicate<String> wanted, Map<Path, String> places) {
    for (String child : list(folder)) {
      String place = prefix + child.toLowerCase(Locale.ROOT);
      if (!wanted.test(place)) {
        continue;
      }
      if (place.endsWith(".md")) {
        places.put(folder.resolve(child), place);
      } else if (place.chars().filter(c -> c == '/').count() < MAX_FOLDER_DEPTH) {
        collect(folder.resolve(child), place + "/", wanted, places);
      }
      if (places.size() > MAX_FILES) {
        throw new Failure(
            CommonError.TOO_LARGE, "A sitemap may have at most 2,000 files: see " + folder + ".");
      }
    }
  }

  /** Sorted, without hidden files and editors' drafts, and empty for what is not a folder. */
  private static List<String> list(Path folder) {
    String[] names = folder.toFile().list((parent, name) -> !name.startsWith("."));
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }
}
