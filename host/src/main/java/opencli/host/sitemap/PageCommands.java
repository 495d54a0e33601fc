package opencli.host.sitemap;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import org.jspecify.annotations.Nullable;

/** {@code browser <session> sitemap ...}: the commands about the page in view. */
public final class PageCommands {
  private static final Param<String> ID =
      Param.positional("id", "A page, workflow or action of this site.");
  private static final Param<String> NOTE =
      Param.option("note", "How the site differs from the map.");
  private static final Param<Boolean> CLEAR = Param.flag("clear", "Take the mark off instead.");
  private static final Param<String> SITE =
      Param.option("site", "The site, if it is not that of the page in view.");
  private static final Param<String> PAGE =
      Param.positional("page", "The page to check, if not the one whose patterns match.")
          .optional();

  private final Library library;
  private final Overlay overlay;
  private final Surveyor surveyor;
  private final Predicate<Call> showsSignIn;

  public PageCommands(
      Library library, Overlay overlay, Surveyor surveyor, Predicate<Call> showsSignIn) {
    this.library = library;
    this.overlay = overlay;
    this.surveyor = surveyor;
    this.showsSignIn = showsSignIn;
  }

  public List<Command> commands() {
    return List.of(
        Command.named("sitemap", Command.Scope.PAGE, Command.Access.READ)
            .summary(
                "Show what the sitemap knows about the page in view: anchors, actions, workflows and pitfalls.")
            .runs(this::here),
        Command.named("sitemap verify", Command.Scope.PAGE, Command.Access.READ)
            .summary(
                "Look for the page's anchors, without touching it, and mark it verified or stale in your overlay.")
            .params(PAGE)
            .runs(this::verify),
        Command.named("sitemap stale", Command.Scope.SESSION, Command.Access.MANAGE)
            .summary("Mark a page, workflow or action as no longer matching the site.")
            .example("sitemap stale inbox --note 'Compose moved to the side bar'")
            .params(ID, NOTE, CLEAR, SITE)
            .runs(this::stale),
        Command.named("sitemap stale", Command.Scope.ANYWHERE, Command.Access.MANAGE)
            .summary("The same without a browser.")
            .example("sitemap stale inbox --site gmail --note 'Compose moved to the side bar'")
            .params(ID, NOTE, CLEAR, SITE.mandatory())
            .runs(this::stale));
  }

  private Reply here(Call call) {
    Surveyor.View view = surveyor.view(call.progress(), call.tab());
    return Reply.json(new Summary(view.requireSite(), library.today()).on(view.page()));
  }

  private Reply verify(Call call) {
    Surveyor.View view = surveyor.view(call.progress(), call.tab());
    Optional<Entry> page =
        call.find(PAGE)
            .map(id -> Subject.find(view.requireSite(), "page:" + id).entry())
            .or(view::page);
    page.ifPresent(Entry::requireReadable);
    Optional<Verification> checked = page.map(found -> new Verification(call, found));
    if (checked.map(result -> !result.missing().isEmpty()).orElse(true) && showsSignIn.test(call)) {
      throw new Failure(
              SitemapError.SIGN_IN_REQUIRED, "The tab shows a sign-in, so nothing was marked.")
          .hint(call.hint("handover", "Please sign in", "--until-signed-in"));
    }
    Site site = view.requireSite();
    if (checked.isEmpty()) {
      throw new Failure(
              SitemapError.NO_SITEMAP,
              "No page of the sitemap " + site.name() + " matches this address.")
          .hint(Hint.opencli("sitemap", "show", site.name()));
    }
    return mark(site, page.orElseThrow(), checked.get(), view.url());
  }

  private Reply mark(Site site, Entry page, Verification result, Address url) {
    List<String> missing = result.missing().stream().map(Line::text).toList();
    Path marked = null;
    // On another page its anchors prove nothing when they are missing.
    if (!missing.isEmpty() && !page.texts("url_patterns").isEmpty() && Site.allows(page, url)) {
      marked =
          overlay.markStale(
              site,
              Subject.of(page),
              Overlay.Marker.VERIFY,
              "not found: " + String.join("; ", missing));
    } else if (missing.isEmpty() && result.found() > 0) {
      marked = overlay.markVerified(site, page);
    }
    String status = !missing.isEmpty() ? "stale" : result.found() > 0 ? "verified" : "unchecked";
    Reply reply =
        Reply.json(
            Fields.of("site", site.name())
                .and("page", page.id())
                .and("status", status)
                .and("found", result.found())
                .and("missing", located(result.missing()))
                .and("unchecked", located(result.unchecked()))
                .and("marked", marked == null ? null : marked.toString()));
    return status.equals("verified") ? reply : reply.failed();
  }

  private static @Nullable List<Fields> located(List<Line> anchors) {
    return anchors.isEmpty()
        ? null
        : anchors.stream()
            .map(line -> Fields.of("anchor", line.text()).and("at", line.where()))
            .toList();
  }

  private Reply stale(Call call) {
    String note = call.find(NOTE).orElse("");
    if (note.isBlank() != call.has(CLEAR)) {
      throw Failure.usage("Give either --note, to say how the site differs, or --clear.");
    }
    Site site =
        call.find(SITE)
            .map(library::require)
            .orElseGet(() -> surveyor.view(call.progress(), call.takeTurn()).requireSite());
    Subject subject = Subject.find(site, call.get(ID));
    Path file =
        call.has(CLEAR)
            ? overlay.clearStale(site, subject)
            : overlay.markStale(site, subject, Overlay.Marker.HAND, note);
    return Reply.json(
        Fields.of("site", site.name())
            .and("id", subject.spelled())
            .and("stale", !call.has(CLEAR))
            .and("marked", file.toString()));
  }
}
