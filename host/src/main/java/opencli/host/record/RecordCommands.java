package opencli.host.record;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.lease.Sessions;
import opencli.host.sitemap.Address;
import opencli.host.sitemap.Kind;
import opencli.host.sitemap.Library;
import opencli.host.sitemap.Overlay;
import opencli.host.sitemap.Site;
import opencli.host.sitemap.SitemapError;
import opencli.host.sitemap.Surveyor;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** {@code record start} and {@code record stop}. */
public final class RecordCommands implements Feature {
  private static final Param<String> AS =
      Param.option("as", "The new workflow's id, or <site>/<id>. It may be given at either end.");
  private static final Param<String> INTENT = Param.option("intent", "What the workflow is for.");
  private static final Param<Boolean> FORCE =
      Param.flag("force", "Replace a workflow with this id.");
  private static final Param<Boolean> DISCARD = Param.flag("discard", "Save nothing.");
  private static final String NAME = "[\\p{L}\\p{N}][\\p{L}\\p{N}_-]{0,63}";

  private final Library library;
  private final Overlay overlay;
  private final Surveyor surveyor;
  private final Sessions sessions;

  private record Destination(Site site, String id) {}

  public RecordCommands(Library library, Overlay overlay, Surveyor surveyor, Sessions sessions) {
    this.library = library;
    this.overlay = overlay;
    this.surveyor = surveyor;
    this.sessions = sessions;
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.named("record start", Command.Scope.PAGE, Command.Access.READ)
            .summary("Start to record what you or the owner do in the tab. Passwords are left out.")
            .params(AS, FORCE)
            .runs(this::start),
        Command.named("record stop", Command.Scope.SESSION, Command.Access.READ)
            .summary(
                "Save the recording as a draft workflow, with locators, checks and parameters.")
            .example("record stop --as send")
            .params(AS, INTENT, FORCE, DISCARD)
            .runs(this::stop));
  }

  @Override
  public List<Gate> gates() {
    return List.of(new CommandTap(sessions));
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(tab -> new Recorder());
  }

  private Reply start(Call call) {
    Tab tab = call.tab();
    if (Recorder.of(tab).isPresent()) {
      throw new Failure(RecordError.ALREADY_RECORDING, "This tab is already being recorded.")
          .hint(call.hint("record", "stop", "--discard"));
    }
    Surveyor.View view = surveyor.view(call.progress(), tab);
    Optional<String> site = view.site().map(Site::name);
    call.find(AS).ifPresent(id -> destination(id, site, view.url(), call.has(FORCE)));
    Recording recording =
        new Recording(tab, view.url(), site, sessions.use(call.sessionName(), Sessions.OWNED_IDLE));
    recording.asked = call.invocation().args();
    try {
      recording.arm(call.progress());
    } catch (Failure failure) {
      recording.end();
      throw failure;
    }
    tab.part(Recorder.class).recording.set(recording);
    return Reply.json(
        Fields.of("recording", true)
            .and("hint", call.hint("record", "stop", "--as", call.find(AS).orElse("recorded"))));
  }

  private Reply stop(Call call) {
    Tab tab = call.takeTurn();
    Recording recording =
        Recorder.of(tab)
            .orElseThrow(
                () ->
                    new Failure(RecordError.NOT_RECORDING, "This tab is not being recorded.")
                        .hint(call.hint("record", "start")));
    if (call.has(DISCARD)) {
      finish(call, recording);
      return Reply.json(Fields.of("discarded", true));
    }
    String id =
        call.find(AS)
            .or(() -> recording.asked.find(AS))
            .orElseThrow(
                () ->
                    Failure.usage(
                        "Name the workflow with --as <id>, or give --discard. The recording goes on."));
    Surveyor.View from = recording.start.isWeb() ? null : surveyor.view(call.progress(), tab);
    Address home = from == null ? recording.start : from.url();
    Destination to =
        destination(
            id,
            from == null ? recording.site : from.site().map(Site::name),
            home,
            call.has(FORCE) || recording.asked.has(FORCE));
    recording.stop(call.progress());
    Draft draft = new Draft(call.catalog(), home, recording.tape);
    if (draft.steps().isEmpty()) {
      finish(call, recording);
      throw new Failure(
          RecordError.NOTHING_RECORDED, "Nothing was done in the tab, so nothing was saved.");
    }
    Fields saved = save(to, home, draft, call.find(INTENT).orElse(to.id()));
    // Only now, so that a write which failed can be tried again.
    finish(call, recording);
    return Reply.json(
        saved.and(
            "hint", call.hint("workflow", "run", to.site().name() + "/" + to.id(), "--dry-run")));
  }

  private static void finish(Call call, Recording recording) {
    recording.stop(call.progress());
    call.tab().part(Recorder.class).recording.set(null);
  }

  private Fields save(Destination to, Address home, Draft draft, String intent) {
    if (!to.site().exists()) {
      overlay.create(to.site(), Optional.of(Address.of(home.origin() + "/")));
    }
    Path file =
        overlay.write(
            to.site(), Kind.WORKFLOW, to.id(), draft.markdown(to.id(), intent, library.today()));
    return Fields.of("workflow", to.id())
        .and("site", to.site().name())
        .and("path", file.toString())
        .and("params", draft.parameters())
        .and("steps", draft.steps())
        .and("gaps", draft.gaps().isEmpty() ? null : draft.gaps());
  }

  @CanIgnoreReturnValue
  private Destination destination(
      String spelled, Optional<String> known, Address url, boolean force) {
    int slash = spelled.indexOf('/');
    String id = spelled.substring(slash + 1).toLowerCase(Locale.ROOT);
    if (!id.matches(NAME)) {
      throw Failure.usage(
          "A workflow's id is letters, digits, dashes and _, not " + Json.write(id) + ".");
    }
    Site site =
        library.orNew(
            slash < 0
                ? known.orElseGet(() -> url.isWeb() ? url.registrableName() : "recorded")
                : spelled.substring(0, slash));
    if (site.entry(Kind.WORKFLOW, id).isPresent() && !force) {
      throw new Failure(
          SitemapError.SITEMAP_EXISTS,
          "The site "
              + site.name()
              + " already has a workflow "
              + id
              + ". Choose another id, or give --force.");
    }
    return new Destination(site, id);
  }
}
