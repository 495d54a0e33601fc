package opencli.host.sitemap;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;

/** {@code opencli sitemap ...}: the commands that need no browser. */
public final class LibraryCommands {
  private static final int MAX_FINDINGS = 200;

  private static final Param<String> SITE = Param.positional("site", "A site's name or host.");
  private static final Param<String> ID =
      Param.positional("id", "A page, workflow, action or pitfall. The site's index if left out.")
          .optional();
  private static final Param<String> URL =
      Param.option("url", "Where the site is, if it is self-hosted or not named after its host.");
  private static final Param<String> WHAT =
      Param.positional(
              "site", "A site, or the path of a sitemap's folder or file. All if left out.")
          .optional();

  private final Library library;
  private final Overlay overlay;
  private final BiFunction<Call, Site, List<Problem>> lintSteps;

  public LibraryCommands(
      Library library, Overlay overlay, BiFunction<Call, Site, List<Problem>> lintSteps) {
    this.library = library;
    this.overlay = overlay;
    this.lintSteps = lintSteps;
  }

  public List<Command> commands() {
    return List.of(
        named("sitemap list").summary("List the sitemaps, shipped and your own.").runs(this::list),
        named("sitemap show")
            .summary("Show a site's index, or one of its entries in full.")
            .example("sitemap show gmail inbox")
            .params(SITE, ID)
            .runs(this::show),
        named("sitemap init")
            .summary("Start a sitemap of your own, or say where your copy of a known site is.")
            .example("sitemap init intranet --url https://intranet.example.com/")
            .params(SITE, URL)
            .runs(this::init),
        named("sitemap lint")
            .summary(
                "Check sitemaps for schema, dead references, age, fragile selectors and secrets.")
            .example("sitemap lint gmail")
            .params(WHAT)
            .runs(this::lint));
  }

  private static Command.Builder named(String name) {
    return Command.named(name, Command.Scope.ANYWHERE, Command.Access.MANAGE);
  }

  private Reply list(Call call) {
    LocalDate today = library.today();
    return Reply.json(library.all().stream().map(site -> new Summary(site, today).row()).toList());
  }

  private Reply show(Call call) {
    Site site = library.require(call.get(SITE));
    Summary summary = new Summary(site, library.today());
    if (!call.has(ID)) {
      return Reply.json(summary.index());
    }
    Subject subject = Subject.find(site, call.get(ID));
    subject.entry().requireReadable();
    Item item = subject.item();
    return item == null
        ? summary.show(subject.entry(), new Fields())
        : Reply.json(item.toFields().and("at", item.heading().where()));
  }

  private Reply init(Call call) {
    String given = call.get(SITE);
    Optional<Address> url =
        call.find(URL)
            .or(() -> Optional.of(given).filter(name -> name.contains(".")))
            .map(Address::ofWeb);
    Site site = library.orNew(given.contains(".") ? Address.ofWeb(given).registrableName() : given);
    Path file;
    if (site.about().files().isEmpty()) {
      file = overlay.create(site, url);
    } else if (call.has(URL)) {
      file = overlay.locate(site, url.orElseThrow());
    } else if (site.about().files().stream().noneMatch(SitemapFile::local)) {
      file = overlay.extend(site);
    } else {
      throw new Failure(
              SitemapError.SITEMAP_EXISTS, "You already have a sitemap named " + site.name() + ".")
          .hint(Hint.opencli("sitemap", "show", site.name()));
    }
    return Reply.json(Fields.of("site", site.name()).and("path", file.toString()));
  }

  private Reply lint(Call call) {
    List<Problem> found = new ArrayList<>();
    Optional<String> what = call.find(WHAT);
    Optional<Path> path =
        what.filter(name -> name.matches(".*([/\\\\].*|\\.md)") || library.named(name).isEmpty())
            .flatMap(call.caller().files()::local)
            .filter(Files::exists)
            .map(Path::normalize);
    List<Site> sites =
        path.map(library::foreign)
            .or(() -> what.map(library::require))
            .map(List::of)
            .orElseGet(library::all);
    for (Site site : sites) {
      found.addAll(Lint.check(site, library.today(), each -> lintSteps.apply(call, each)));
    }
    path.filter(Files::isRegularFile)
        .ifPresent(file -> found.removeIf(problem -> !Path.of(problem.file()).equals(file)));
    return report(found);
  }

  private static Reply report(List<Problem> found) {
    long errors = found.stream().filter(Problem::fails).count();
    List<Problem> shown =
        found.stream()
            .sorted(Comparator.comparing(problem -> !problem.fails()))
            .limit(MAX_FINDINGS)
            .toList();
    StringBuilder text = new StringBuilder();
    for (Problem each : shown) {
      text.append(
          "%s:%d: %s %s: %s\n"
              .formatted(each.file(), each.line(), each.severity(), each.rule(), each.message()));
    }
    text.append("errors: ").append(errors).append(", warnings: ").append(found.size() - errors);
    if (shown.size() < found.size()) {
      text.append(
          ". The first " + MAX_FINDINGS + " are shown: lint one site or file for the rest.");
    }
    Reply reply =
        Reply.text(
            text.toString(),
            Fields.of("errors", errors)
                .and("warnings", found.size() - errors)
                .and("problems", shown));
    return errors > 0 ? reply.failed() : reply;
  }
}
