package opencli.host.sitemap;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import org.jspecify.annotations.Nullable;

/** What commands say about a site, from the one-line hint to the whole index. */
public record Summary(Site site, LocalDate today) {
  private static final int NAMES_IN_STATE = 12;
  private static final int MAX_LISTED = 200;

  /** The {@code sitemap} key of {@code bind}, {@code open} and {@code analyze}. */
  Fields hint(String command) {
    return Fields.of("site", site.name())
        .and("available", true)
        .and("source", site.roots().source())
        .and("status", site.about().files().isEmpty() ? null : doubt(site.about()))
        .and("hint", command)
        .and("paths", site.roots().paths());
  }

  /** The line that {@code state} ends with. */
  String line(Optional<Entry> page) {
    List<String> parts = new ArrayList<>(List.of("sitemap: " + site.name()));
    page.ifPresent(
        found -> {
          parts.add("page: " + flagged(found));
          addNames(parts, "actions", site.actionsOn(found).stream().map(Summary::flagged).toList());
        });
    addNames(parts, "workflows", site.workflowsOn(page).stream().map(this::signature).toList());
    return CharMatcher.javaIsoControl().replaceFrom(String.join(" | ", parts), ' ');
  }

  /** The same for {@code state --json}. */
  Fields brief(Optional<Entry> page) {
    return Fields.of("site", site.name())
        .and("page", page.map(Entry::id).orElse(null))
        .and("actions", page.map(site::actionsOn).orElse(List.of()).stream().map(Item::id).toList())
        .and("workflows", site.workflowsOn(page).stream().map(Entry::id).toList());
  }

  /** A row of {@code sitemap list}. */
  Fields row() {
    return Fields.of("site", site.name())
        .and("source", site.roots().source())
        .and("status", doubt(site.about()))
        .and("hosts", Site.hosts(site.about()).stream().map(Address::authority).distinct().toList())
        .and("pages", site.all(Kind.PAGE).size())
        .and("workflows", site.all(Kind.WORKFLOW).size())
        .and("paths", site.roots().paths());
  }

  /** Everything that the site has, by id. */
  Fields index() {
    return row()
        .and("overview", prose(site.about().section("overview")))
        .and(
            "pages",
            bounded(
                site.all(Kind.PAGE),
                page ->
                    head(page)
                        .and("url_patterns", page.texts("url_patterns"))
                        .and("actions", site.actionsOn(page).stream().map(Item::id).toList())))
        .and("workflows", bounded(site.all(Kind.WORKFLOW), this::workflow))
        .and("pitfalls", bounded(site.items("pitfall"), Item::id))
        .and(
            "endpoints",
            site.items("endpoint").isEmpty()
                ? null
                : bounded(site.items("endpoint"), Item::written));
  }

  /** Only what applies to one page. */
  Fields on(Optional<Entry> page) {
    return Fields.of("site", site.name())
        .and("source", site.roots().source())
        .and("status", doubt(site.about()))
        .and("page", page.map(this::page).orElse(null))
        .and("pages", page.isPresent() ? null : bounded(site.all(Kind.PAGE), Entry::id))
        .and("workflows", bounded(site.workflowsOn(page), this::workflow))
        .and("pitfalls", bounded(page.map(site::pitfallsOf).orElse(List.of()), Summary::pitfall));
  }

  /** One entry in full: the text of its files, the overlay's first. */
  public Reply show(Entry entry, Fields more) {
    String text =
        entry.files().stream()
            .map(file -> "<!-- " + file.path() + " -->\n" + String.join("\n", file.lines()))
            .collect(Collectors.joining("\n\n"));
    Fields about =
        switch (entry.kind()) {
          case PAGE -> page(entry);
          case WORKFLOW -> workflow(entry);
          case SITE, NOTES -> head(entry);
        };
    return Reply.text(
        text, Fields.of("site", site.name()).andAll(about).andAll(more).and("text", text));
  }

  public Fields workflow(Entry workflow) {
    return head(workflow)
        .and("params", paramNames(workflow))
        .and("runnable", !workflow.steps().isEmpty());
  }

  public static Fields pitfall(Item pitfall) {
    return Fields.of("id", pitfall.id())
        .and("symptom", pitfall.text("symptom"))
        .and("workaround", pitfall.text("workaround"));
  }

  private Fields page(Entry page) {
    return head(page)
        .and("anchors", Anchor.of(page).stream().map(anchor -> anchor.line().text()).toList())
        .and("actions", bounded(site.actionsOn(page), Summary::action))
        .and("notes", prose(page.section("pitfall")));
  }

  private static Fields action(Item action) {
    Map<String, Object> all = action.toFields().asMap();
    Fields brief = new Fields();
    Stream.of("id", "pre", "do", "post", "recover", "stale_note")
        .forEach(key -> brief.and(key, all.get(key)));
    return brief;
  }

  private Fields head(Entry entry) {
    return Fields.of("id", entry.id())
        .and("purpose", entry.text("purpose").orElse(null))
        .and("intent", entry.text("intent").orElse(null))
        .and("status", doubt(entry))
        .and("stale_note", entry.is("stale") ? entry.text("stale_note").orElse(null) : null);
  }

  private @Nullable String doubt(Entry entry) {
    return entry.doubt(today).orElse(null);
  }

  /** Age alone is not worth a word in every {@code state}. */
  private String flagged(Entry entry) {
    return entry.id()
        + entry
            .doubt(today)
            .filter(doubt -> !doubt.equals("stale_age"))
            .map(doubt -> " [" + doubt + "]")
            .orElse("");
  }

  private static String flagged(Item action) {
    return action.id() + (action.isStale() ? " [stale]" : "");
  }

  private String signature(Entry workflow) {
    String call =
        workflow.steps().isEmpty() ? "" : "(" + String.join(",", paramNames(workflow)) + ")";
    return workflow.id() + call + flagged(workflow).substring(workflow.id().length());
  }

  private static List<String> paramNames(Entry workflow) {
    return List.copyOf(workflow.field("params").map(Field::members).orElse(Map.of()).keySet());
  }

  private static void addNames(List<String> parts, String label, List<String> names) {
    if (!names.isEmpty()) {
      String shown =
          names.stream()
              .limit(NAMES_IN_STATE)
              .map(name -> Ascii.truncate(name, 100, "…"))
              .collect(Collectors.joining(", "));
      int more = names.size() - NAMES_IN_STATE;
      parts.add(label + ": " + shown + (more > 0 ? " and " + more + " more" : ""));
    }
  }

  private <T> List<Object> bounded(List<T> all, Function<T, Object> describe) {
    List<Object> listed = new ArrayList<>(all.stream().limit(MAX_LISTED).map(describe).toList());
    if (all.size() > MAX_LISTED) {
      listed.add((all.size() - MAX_LISTED) + " more are in the sitemap's folder");
    }
    return listed;
  }

  private static @Nullable String prose(List<Line> lines) {
    String text = lines.stream().map(Line::text).collect(Collectors.joining("\n")).strip();
    return text.isEmpty() ? null : Ascii.truncate(text, 2_000, "…");
  }
}
