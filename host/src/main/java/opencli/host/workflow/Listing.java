package opencli.host.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.sitemap.Entry;
import opencli.host.sitemap.Kind;
import opencli.host.sitemap.Site;
import opencli.host.sitemap.Summary;
import opencli.host.sitemap.Surveyor;

/** {@code workflow list} and {@code workflow show}, and what an id means. */
final class Listing {
  private static final int MAX_CANDIDATES = 30;
  private static final Param<String> SITE =
      Param.positional("site", "A site's name or host.").optional();

  private final Toolkit toolkit;

  record Found(Site site, Entry workflow) {
    String id() {
      return site.name() + "/" + workflow.id();
    }
  }

  Listing(Toolkit toolkit) {
    this.toolkit = toolkit;
  }

  List<Command> commands() {
    return List.of(
        Command.named("workflow list", Command.Scope.SESSION, Command.Access.READ)
            .summary("List the workflows of the site in view.")
            .params(SITE)
            .runs(this::list),
        Command.named("workflow show", Command.Scope.SESSION, Command.Access.READ)
            .summary("Print a workflow.")
            .example("workflow show send")
            .params(RunCommand.ID)
            .runs(call -> show(call, toolkit.look(call))),
        Command.named("workflow list", Command.Scope.ANYWHERE, Command.Access.MANAGE)
            .summary("List the workflows of one site, or of all.")
            .params(SITE)
            .runs(
                call ->
                    list(
                        call.find(SITE)
                            .map(toolkit.library()::require)
                            .map(List::of)
                            .orElseGet(toolkit.library()::all))),
        Command.named("workflow show", Command.Scope.ANYWHERE, Command.Access.MANAGE)
            .summary("Print a workflow.")
            .example("workflow show gmail/search")
            .params(RunCommand.ID)
            .runs(call -> show(call, Optional.empty())));
  }

  /**
   * A bare id is looked for in other sites only when the tab is on none yet. On a mail site without
   * a sitemap, {@code send} must not mean another one's.
   */
  Found find(Call call, String id, Optional<Surveyor.View> view) {
    int slash = id.indexOf('/');
    String name = id.substring(slash + 1);
    Optional<Site> site =
        slash < 0
            ? view.flatMap(Surveyor.View::site)
            : Optional.of(toolkit.library().require(id.substring(0, slash)));
    Optional<Found> own = site.flatMap(each -> named(each, name));
    if (own.isPresent()) {
      return own.get();
    }
    List<Found> anywhere =
        toolkit.library().all().stream().flatMap(each -> named(each, name).stream()).toList();
    if (site.isEmpty()
        && anywhere.size() == 1
        && (view.filter(seen -> seen.url().isWeb()).isEmpty() || SignIn.isShown(call))) {
      return anywhere.get(0);
    }
    Stream<Found> others =
        site.stream()
            .flatMap(each -> each.all(Kind.WORKFLOW).stream().map(entry -> new Found(each, entry)));
    String where =
        site.map(each -> "The site " + each.name() + " has no workflow " + Json.write(name) + ".")
            .orElse("No sitemap belongs to a page in view, so name the site: <site>/" + name + ".");
    throw new Failure(WorkflowError.WORKFLOW_NOT_FOUND, where)
        .hint(Hint.opencli("workflow", "list"))
        .with(
            "candidates",
            Stream.concat(others, anywhere.stream()).limit(MAX_CANDIDATES).map(Found::id).toList());
  }

  Reply list(List<Site> sites) {
    List<Fields> rows = new ArrayList<>();
    for (Site site : sites) {
      Summary summary = new Summary(site, toolkit.library().today());
      site.all(Kind.WORKFLOW)
          .forEach(each -> rows.add(Fields.of("site", site.name()).andAll(summary.workflow(each))));
    }
    return Reply.json(rows);
  }

  Reply show(Found found) {
    found.workflow().requireReadable();
    List<Parameter> parameters =
        Parameter.of(found.workflow()).stream().map(Parameter::shown).toList();
    return new Summary(found.site(), toolkit.library().today())
        .show(found.workflow(), Fields.of("params", parameters));
  }

  private Reply list(Call call) {
    return list(
        call.find(SITE)
            .map(toolkit.library()::require)
            .or(() -> toolkit.look(call).map(Surveyor.View::requireSite))
            .map(List::of)
            .orElseGet(toolkit.library()::all));
  }

  private Reply show(Call call, Optional<Surveyor.View> view) {
    return show(find(call, call.get(RunCommand.ID), view));
  }

  private static Optional<Found> named(Site site, String id) {
    return site.entry(Kind.WORKFLOW, id).map(workflow -> new Found(site, workflow));
  }
}
