package opencli.host.download;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.logs.Capture;
import opencli.host.network.TabSecrets;
import opencli.host.port.ExtensionCall;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.redaction.Redactor;
import opencli.host.target.TargetParams;
import org.jspecify.annotations.Nullable;

/** {@code download} and {@code wait download}. */
public final class DownloadCommands {
  private static final ExtensionCall<Item[]> MATCH =
      new ExtensionCall<>("downloads.match", Item[].class);

  private static final Param<String> PATH =
      Param.option(
          "path",
          "Move the file to this path, or into this folder under a name that is new there.");
  private static final Param<String> PATTERN =
      Param.positional("pattern", "A part of the file's name, URL or MIME type, in any case.")
          .optional();

  /** How long the last action has to begin a download, before an earlier one is taken for it. */
  private static final Duration HEAD_START = Duration.ofSeconds(2);

  /**
   * Chrome's record of a download.
   *
   * @param start the index of the start that it agrees with
   */
  private record Item(
      int start,
      int id,
      String filename,
      String url,
      String finalUrl,
      String mime,
      long totalBytes,
      long bytesReceived,
      String state,
      String danger,
      @Nullable String error) {
    boolean matches(String pattern) {
      String name = String.valueOf(Path.of(filename).getFileName());
      return Stream.of(name, url, finalUrl, mime)
          .anyMatch(
              text -> text.toLowerCase(Locale.ROOT).contains(pattern.toLowerCase(Locale.ROOT)));
    }

    Fields describe(Redactor redactor) {
      return Fields.of("id", id)
          .and("filename", filename)
          .and("url", brief(url, redactor))
          .and("finalUrl", brief(finalUrl, redactor))
          .and("mime", mime)
          .and("totalBytes", Math.max(totalBytes, bytesReceived))
          .and("state", state)
          .and("danger", danger);
    }

    private static String brief(String url, Redactor redactor) {
      return url.startsWith("data:") ? url.replaceFirst("(?s),.*", ",...") : redactor.url(url);
    }
  }

  private record Begun(DownloadStarts tab, DownloadStarts.Start start) {}

  private record Found(Begun begun, Item item) {}

  private final Services services;

  public DownloadCommands(Services services) {
    this.services = services;
  }

  public List<Command> all() {
    return List.of(
        Command.named("download", Scope.PAGE, Access.WRITE)
            .summary("Click an element and wait for the file that it downloads.")
            .example("download --role link --name Invoice --path invoices/")
            .params(TargetParams.ONE.required())
            .params(PATH)
            .timeout(Duration.ofSeconds(30))
            .runs(this::download),
        Command.named("wait download", Scope.SESSION, Access.READ)
            .summary("Wait for a download that this session's tabs began. Each is reported once.")
            .example("wait download .csv")
            .params(PATTERN, PATH)
            .runs(this::waitForAny));
  }

  private Reply download(Call call) {
    Optional<Destination> destination =
        call.find(PATH).map(path -> Destination.checked(call, path));
    Map<String, List<String>> target = new LinkedHashMap<>(call.invocation().args().words());
    target.keySet().retainAll(TargetParams.ONE.required().stream().map(Param::name).toList());
    long clicked = System.currentTimeMillis();
    JsonNode click = Json.tree(call.run("click", new Args(target)).value());
    if (call.tab().dialogs().open().isPresent()) {
      throw new Failure(
              DownloadError.DOWNLOAD_NOT_SEEN,
              "The click opened a dialog. Answer it, then run `wait download`.")
          .with("dialog", click.get("dialog"));
    }
    return finish(call, destination, clicked, () -> clicked);
  }

  private Reply waitForAny(Call call) {
    Optional<Destination> destination =
        call.find(PATH).map(path -> Destination.checked(call, path));
    Capture capture = Capture.of(call.tab());
    capture.resume(call.progress());
    Progress headStart = call.progress().atMost(call.has(PATTERN) ? Duration.ZERO : HEAD_START);
    long lastAction = capture.lastAction();
    return finish(call, destination, lastAction, () -> headStart.isExpired() ? 0 : lastAction);
  }

  /**
   * @param preferred downloads begun from this time on come first
   * @param earliest no download begun before this time counts, for now
   */
  private Reply finish(
      Call call, Optional<Destination> destination, long preferred, LongSupplier earliest) {
    long waitingSince = System.currentTimeMillis();
    Found found =
        Attempt.repeat(
            call.progress(),
            () ->
                look(call, earliest.getAsLong()).stream()
                    .min(Comparator.comparing(each -> each.begun().start().at() < preferred))
                    .map(first -> take(call, first))
                    .orElseGet(() -> Attempt.notYet(notSeen(call))));
    Item item = found.item();
    Path file = Path.of(item.filename());
    String name =
        Objects.requireNonNullElse(
            found.begun().start().name(), String.valueOf(file.getFileName()));
    return Reply.json(
        Fields.of("downloaded", true)
            .andAll(item.describe(TabSecrets.redactor(call)))
            .and(
                "filename",
                destination.map(place -> place.receive(file, name)).orElse(item.filename()))
            .flag("before_last_action", found.begun().start().at() < preferred)
            .and("elapsedMs", System.currentTimeMillis() - waitingSince));
  }

  private List<Found> look(Call call, long earliest) {
    List<DownloadStarts> tabs =
        services.sessions().live(call.sessionName()).tabs().stream()
            .flatMap(id -> services.sessions().held(id).stream())
            .map(DownloadStarts::of)
            .toList();
    List<Begun> begun =
        tabs.stream()
            .flatMap(tab -> tab.unreported().stream().map(start -> new Begun(tab, start)))
            .sorted(Comparator.comparingLong(each -> each.start().at()))
            .toList();
    if (begun.isEmpty()) {
      return List.of();
    }
    Fields query =
        Fields.of("starts", begun.stream().map(Begun::start).toList())
            .and("reported", tabs.stream().flatMap(tab -> tab.reportedIds().stream()).toList());
    return Stream.of(services.port().call(call.progress(), MATCH, query))
        .map(item -> new Found(begun.get(item.start()), item))
        .filter(
            found ->
                found.begun().start().at() >= earliest
                    && found.item().matches(call.find(PATTERN).orElse("")))
        .toList();
  }

  private static Attempt<Found> take(Call call, Found found) {
    Item item = found.item();
    Fields described = item.describe(TabSecrets.redactor(call));
    if (item.state().equals("in_progress")) {
      boolean held =
          item.filename().isEmpty() || !Set.of("safe", "accepted").contains(item.danger());
      return Attempt.notYet(
          new Failure(
                  DownloadError.DOWNLOAD_NOT_SEEN,
                  held
                      ? "Chrome is waiting for its owner to allow the download or choose its place."
                      : "The download has begun and has not finished.")
              .hint(call.hint("wait", "download", "--timeout", "120000"))
              .with("download", described));
    }
    if (!found.begun().tab().report(found.begun().start(), item.id())) {
      return Attempt.notYet(notSeen(call));
    }
    if (item.state().equals("interrupted")) {
      throw new Failure(DownloadError.DOWNLOAD_FAILED, "The download failed: " + item.error() + ".")
          .with("download", described);
    }
    return Attempt.done(found);
  }

  private static Failure notSeen(Call call) {
    return new Failure(
        DownloadError.DOWNLOAD_NOT_SEEN,
        "This session's tabs began no new download"
            + call.find(PATTERN).map(text -> " that matches " + Json.write(text)).orElse("")
            + ".");
  }
}
