package opencli.host.sitemap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what is wrong in a sitemap, with file and line. */
final class Lint {
  private static final Pattern FRAGILE =
      Pattern.compile(
          ":nth-(?:last-)?(?:child|of-type)\\(|:has-text\\(|:contains\\(|(?<![\\w-])(?<!-- )text=");
  private static final Pattern LONE_CLASS = Pattern.compile("[a-z\\d]*+\\.[A-Za-z_][\\w-]*+");
  private static final Pattern LOCATOR = Pattern.compile(" --(?:role|name|label|text|testid)\\b");
  private static final Pattern AIMED =
      Pattern.compile(
          "(?:[\\w-]++ = )?(?:click|dblclick|hover|focus|fill|type|select|check|uncheck|upload|drag"
              + "|wait selector|get (?:text|value|attributes)|assert (?:visible|hidden))"
              + "\\s++['\"`]?+([^\\s'\"`]++)(?:['\"`]|\\s++[^\\s>+~.#]|\\s*+$)");

  private final Site site;
  private final LocalDate today;
  private final Set<String> places;
  private final List<Problem> problems = new ArrayList<>();

  private Lint(Site site, LocalDate today) {
    this.site = site;
    this.today = today;
    this.places = site.files().stream().map(SitemapFile::place).collect(Collectors.toSet());
  }

  /** {@code inSteps} gives the problems that only the command grammar can find. */
  static List<Problem> check(Site site, LocalDate today, Function<Site, List<Problem>> inSteps) {
    Lint lint = new Lint(site, today);
    if (site.about().files().isEmpty()) {
      Line missing = new Line(site.roots().overlay().resolve("SITE.md"), 1, "");
      lint.problems.add(Problem.warning(missing, "schema", "The sitemap has no SITE.md."));
    }
    site.files().forEach(lint::file);
    Stream.of(Kind.values()).flatMap(kind -> site.all(kind).stream()).forEach(lint::entry);
    lint.problems.addAll(inSteps.apply(site));
    return lint.problems.stream()
        .distinct()
        .sorted(Comparator.comparing(Problem::file).thenComparing(Problem::line))
        .toList();
  }

  private void file(SitemapFile file) {
    Optional.ofNullable(file.unreadable()).ifPresent(problems::add);
    for (int index = 0; index < file.lines().size(); index++) {
      Line line = new Line(file.path(), index + 1, file.lines().get(index));
      if (SecretScan.finds(line.text())) {
        error(
            line,
            "secret",
            "This looks like a password, token or key. Remove it, or make it a secret parameter.");
      }
      Reference.in(line.text()).stream()
          .filter(reference -> !exists(reference))
          .forEach(
              reference -> error(line, "dead_reference", reference.spelled() + " does not exist."));
    }
    file.field("schema_version")
        .filter(version -> !version.text().matches("1(\\.\\d+)?"))
        .ifPresent(version -> error(version.at(), "schema", "schema_version must be 1 or 1.1."));
    for (String kind : List.of("action", "pitfall", "endpoint")) {
      Set<String> seen = new HashSet<>();
      for (Section section : file.sections()) {
        section
            .itemId(kind)
            .filter(id -> !seen.add(id))
            .ifPresent(
                id -> error(section.heading(), "schema", kind + ":" + id + " is defined twice."));
      }
    }
  }

  private boolean exists(Reference reference) {
    if (!reference.kind().equals("file")) {
      return !site.items(reference).isEmpty();
    }
    return places.contains(reference.id())
        || places.contains(reference.id().replaceFirst("\\.md$", "/index.md"));
  }

  private void entry(Entry entry) {
    if (entry.doubt(today).equals(Optional.of("invalid"))) {
      return;
    }
    doubledIds(entry);
    requiredKeys(entry);
    age(entry);
    entry.field("pages").ifPresent(this::pages);
    Anchor.of(entry).forEach(this::anchor);
    entry.steps().forEach(this::selectorsInSteps);
    for (Item action : entry.items("action")) {
      if (action.field("do").isEmpty() && action.steps().isEmpty()) {
        error(
            action.heading(),
            "schema",
            "action:" + action.id() + " has no `do` line and no steps block.");
      }
      if (action.isStale()) {
        warning(action.heading(), "age", "action:" + action.id() + " is marked stale.");
      }
      Stream.of(action.field("pre"), action.field("do"), action.steps(), action.field("post"))
          .flatMap(List::stream)
          .forEach(this::selectorsInSteps);
    }
  }

  private void doubledIds(Entry entry) {
    Map<Boolean, SitemapFile> first = new HashMap<>();
    for (SitemapFile file : entry.files()) {
      SitemapFile other =
          file.isOverflow() || entry.kind() == Kind.SITE
              ? null
              : first.putIfAbsent(file.local(), file);
      if (other != null) {
        Line at = file.field(entry.kind().idKey()).map(Field::at).orElse(file.top());
        error(at, "schema", "The id " + entry.id() + " is also that of " + other.path() + ".");
      }
    }
  }

  private void requiredKeys(Entry entry) {
    List<String> own =
        switch (entry.kind()) {
          case SITE -> List.of("site");
          case PAGE -> List.of("page_id", "url_patterns", "purpose");
          case WORKFLOW -> List.of("workflow_id", "intent");
          case NOTES -> List.of();
        };
    List<String> missing =
        Stream.concat(Stream.of("schema_version"), own.stream())
            .filter(key -> entry.field(key).isEmpty())
            .toList();
    if (!missing.isEmpty()) {
      warning(entry.top(), "schema", "The front matter has no " + String.join(", ", missing) + ".");
    }
    for (String key : List.of("url_patterns", "hosts", "detect", "pages")) {
      entry
          .field(key)
          .filter(
              field ->
                  field.value().isObject()
                      || field.value().valueStream().anyMatch(JsonNode::isContainerNode))
          .ifPresent(
              field -> error(field.at(), "schema", key + " must be a list of texts. Quote each."));
    }
  }

  private void age(Entry entry) {
    Optional<Field> verified =
        entry.field("last_verified").filter(field -> !field.text().isEmpty());
    Optional<LocalDate> date = verified.flatMap(field -> Entry.date(field.text()));
    if (verified.isEmpty()) {
      warning(entry.top(), "age", "Never verified: there is no last_verified.");
    } else if (date.isEmpty()) {
      error(verified.get().at(), "schema", "last_verified must be a date, as YYYY-MM-DD.");
    } else if (Entry.isOld(date.get(), today)) {
      warning(
          verified.get().at(),
          "age",
          "Last verified on " + date.get() + ", more than 30 days ago.");
    }
    entry
        .field("stale")
        .filter(field -> Field.isYes(field.text()))
        .ifPresent(field -> warning(field.at(), "age", "Marked stale."));
  }

  private void pages(Field pages) {
    pages.texts().stream()
        .filter(id -> site.entry(Kind.PAGE, id).isEmpty())
        .forEach(id -> error(pages.at(), "dead_reference", "The page " + id + " does not exist."));
  }

  private void anchor(Anchor anchor) {
    anchor.needs().stream()
        .flatMap(List::stream)
        .flatMap(probe -> probe.option("css").stream())
        .filter(css -> LONE_CLASS.matcher(css).matches())
        .forEach(css -> fragile(anchor.line(), "A lone class (" + css + ")"));
    positional(anchor.line());
  }

  private void selectorsInSteps(Line block) {
    int number = block.number();
    for (String text : block.text().lines().toList()) {
      Line line = new Line(block.file(), number++, text.strip().replaceFirst("^`", ""));
      if (line.text().startsWith("#")) {
        continue;
      }
      positional(line);
      for (String command : Splitter.on("||").trimResults().split(line.text())) {
        Matcher aimed = AIMED.matcher(command);
        // With a locator, the word after the command is the text to enter.
        if (aimed.lookingAt() && !LOCATOR.matcher(command).find()) {
          target(line, aimed.group(1));
        }
      }
    }
  }

  private void target(Line line, String target) {
    if (target.matches("\\d+")) {
      fragile(line, "A ref (" + target + ")");
    } else if (LONE_CLASS.matcher(target).matches()) {
      fragile(line, "A lone class (" + target + ")");
    }
  }

  private void positional(Line line) {
    if (FRAGILE.matcher(line.text()).find()) {
      fragile(line, "A selector by position or by text");
    }
  }

  private void fragile(Line at, String what) {
    warning(
        at,
        "fragile_selector",
        what + " breaks easily. Use a role and name, a label, a test id or an id.");
  }

  private void error(Line at, String rule, String message) {
    problems.add(Problem.error(at, rule, message));
  }

  private void warning(Line at, String rule, String message) {
    problems.add(Problem.warning(at, rule, message));
  }
}
