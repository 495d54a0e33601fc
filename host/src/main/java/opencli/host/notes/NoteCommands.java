package opencli.host.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.redaction.Redaction;
import opencli.host.tab.Turns;

/** {@code notes}, {@code notes export} and {@code notes clear}. None of them can write a note. */
final class NoteCommands {
  private static final int EXPORT_FORMAT = 1;
  private static final int MAX_LISTED = 50;
  private static final Param<Boolean> ALL =
      Param.flag("all", "Also the notes that were delivered before.");
  private static final Param<Boolean> SITE =
      Param.flag("site", "Every page of this origin, not only the URL in view.");
  private static final Param<String> PATH =
      Param.positional("path", "The file to write; by default, one in the state folder.")
          .optional();
  private static final PageFunction<Found> FIND = new PageFunction<>("findNoted", Found.class);

  private record Found(Map<String, Ref> refs) {}

  private final Services services;
  private final NoteStore store;

  /** Two sessions on one page must not both be given a note. */
  private final Turns delivering = new Turns();

  NoteCommands(Services services) {
    this.services = services;
    store = new NoteStore(services);
  }

  List<Command> commands() {
    return List.of(
        Command.named("notes", Scope.SESSION, Access.READ)
            .summary("Read the owner's new notes on this page. Each is delivered once.")
            .params(ALL, SITE)
            .runs(this::deliver),
        Command.named("notes export", Scope.SESSION, Access.READ)
            .summary("Write this page's notes, with their images, to one JSON file.")
            .example("notes export review.json --site")
            .params(PATH, SITE)
            .runs(this::export),
        Command.named("notes clear", Scope.SESSION, Access.READ)
            .summary("Delete this page's notes and their images.")
            .params(SITE)
            .runs(this::clear));
  }

  long countUnreadOnSite(Call call) {
    return store.onSiteOf(call.progress(), url(call)).stream()
        .filter(note -> !note.delivered())
        .count();
  }

  private Reply deliver(Call call) {
    Progress progress = call.progress();
    boolean pageIsOurs = call.tab().withheld().isEmpty();
    if (pageIsOurs) {
      call.takeTurn();
    }
    String url = url(call);
    try (Subscription turn = delivering.take(progress, "notes")) {
      List<Note> wanted =
          store.onSiteOf(progress, url).stream()
              .filter(note -> call.has(ALL) || !note.delivered())
              .toList();
      List<Note> inScope = inScope(call, url, wanted);
      List<Note> listed = inScope.stream().limit(MAX_LISTED).toList();
      Map<String, Ref> refs =
          pageIsOurs
              ? find(call, listed.stream().filter(note -> note.url().equals(url)).toList())
              : Map.of();
      List<Fields> rows =
          listed.stream()
              .map(
                  note ->
                      note.describe(refs.get(note.id()), store.imageFiles(progress, note))
                          .and("url", note.url().equals(url) ? null : note.url()))
              .toList();
      // Last, so that a failure on the way loses no note.
      store.markDelivered(progress, listed);
      return Reply.json(
          Fields.of("url", url)
              .and("notes", rows)
              .andAll(
                  leftOut(call, inScope.size() - listed.size(), wanted.size() - inScope.size())));
    }
  }

  private static Fields leftOut(Call call, int more, int elsewhere) {
    if (more + elsewhere == 0) {
      return new Fields();
    }
    return Fields.of("more", more > 0 ? more : null)
        .and("on_other_pages", elsewhere > 0 ? elsewhere : null)
        .and(
            "hint",
            call.has(ALL) ? call.hint("notes", "export", "--site") : call.hint("notes", "--site"));
  }

  /** The ref of each note's element, where exactly one frame still has it. */
  private static Map<String, Ref> find(Call call, List<Note> notes) {
    if (notes.isEmpty()) {
      return Map.of();
    }
    Map<String, Note.Anchor> anchors =
        notes.stream().collect(Collectors.toMap(Note::id, Note::anchor));
    return PointingFeature.inEachFrame(call, FIND, Map.of("anchors", anchors)).stream()
        .flatMap(found -> found.refs().entrySet().stream())
        .collect(Collectors.groupingBy(Map.Entry::getKey))
        .values()
        .stream()
        .filter(matches -> matches.size() == 1)
        .map(matches -> matches.get(0))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private Reply export(Call call) {
    Progress progress = call.progress();
    List<Fields> rows =
        chosen(call).stream()
            .map(
                note ->
                    Fields.of("url", Redaction.urls(note.url()))
                        .andAll(note.describe(null, store.imageUrls(progress, note))))
            .toList();
    byte[] content =
        Json.write(Fields.of("format", EXPORT_FORMAT).and("notes", rows)).getBytes(UTF_8);
    String path =
        call.find(PATH)
            .map(named -> call.caller().files().write(progress, named, content))
            .orElseGet(() -> writeToStateFolder(content));
    return Reply.json(Fields.of("exported", rows.size()).and("path", path));
  }

  private String writeToStateFolder(byte[] content) {
    Path file = services.home().resolve("notes/export-" + Instant.now().toEpochMilli() + ".json");
    Home.writePrivate(file, content);
    return file.toString();
  }

  private Reply clear(Call call) {
    List<Note> notes = chosen(call);
    store.delete(call.progress(), notes);
    return Reply.json(Fields.of("cleared", notes.size()));
  }

  private List<Note> chosen(Call call) {
    String url = url(call);
    return inScope(call, url, store.onSiteOf(call.progress(), url));
  }

  private static List<Note> inScope(Call call, String url, List<Note> notes) {
    return notes.stream().filter(note -> call.has(SITE) || note.url().equals(url)).toList();
  }

  private String url(Call call) {
    return services.chromeTabs().get(call.progress(), call.tab().id()).url();
  }
}
