package opencli.host.action;

import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.command.Call;
import opencli.host.command.CallerFiles;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Param;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.input.Point;
import opencli.host.json.Fields;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.port.ChromeError;
import opencli.host.port.ExtensionCall;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/**
 * {@code upload}: to a file input, through the chooser that a button opens, or onto a drop zone.
 */
public final class Upload {
  public static final Param<String> FILES =
      Param.positional("files", "The files, on the caller's disk.").repeated();

  private static final ExtensionCall<Boolean> MAY_READ_FILES =
      new ExtensionCall<>("page.mayReadFiles", Boolean.class);
  private static final CdpMethod<Nothing> SET_FILES = CdpMethod.of("DOM.setFileInputFiles");
  private static final CdpMethod<Nothing> INTERCEPT_CHOOSER =
      CdpMethod.of("Page.setInterceptFileChooserDialog");
  private static final CdpEvent<Chooser> CHOOSER_OPENED =
      new CdpEvent<>("Page.fileChooserOpened", Chooser.class);
  private static final PageFunction<Inspection> INSPECT =
      new PageFunction<>("inspectUpload", Inspection.class);
  private static final PageFunction<Input> CHOSEN_INPUT =
      new PageFunction<>("chosenInput", Input.class);
  private static final PageFunction<String[]> REPORT =
      new PageFunction<>("fileReport", String[].class);
  private static final PageFunction<Nothing> ADD_BYTES =
      new PageFunction<>("addBytes", Nothing.class);
  private static final PageFunction<Nothing> SET_BYTES =
      PageFunction.writing("setBytes", Nothing.class);
  private static final PageFunction<Nothing> DROP_BYTES =
      PageFunction.writing("dropBytes", Nothing.class);

  /** With base64, one chunk fits in one native message. */
  private static final int CHUNK = 600 * 1024;

  /** For files that pass through the host's memory, because Chrome cannot read them itself. */
  private static final long MAX_CARRIED = 50L * 1024 * 1024;

  private static final Duration CHOOSER_PATIENCE = Duration.ofSeconds(2);

  private record Input(Ref ref, boolean multiple, @Nullable String accept) {}

  private record Inspection(@Nullable Input input, boolean button) {}

  private record Chooser(String frameId, @Nullable Integer backendNodeId) {}

  private record FileInfo(String name, String type) {}

  private final Call call;
  private final Tab tab;
  private final Page page;
  private final Progress progress;
  private final List<FileInfo> files;

  /** The paths if Chrome may read them, else the contents. */
  private final List<String> paths = new ArrayList<>();

  private final List<byte[]> contents = new ArrayList<>();

  private Upload(Call call) {
    this.call = call;
    tab = call.tab();
    page = Page.of(tab);
    progress = call.progress().phase(Duration.ofSeconds(30));
    CallerFiles disk = call.caller().files();
    files = call.all(FILES).stream().map(disk::absolute).map(Upload::describe).toList();
    List<Path> local =
        call.all(FILES).stream()
            .flatMap(path -> disk.local(path).stream())
            .map(Upload::checked)
            .toList();
    if (!local.isEmpty() && tab.root().port().call(progress, MAY_READ_FILES, Map.of())) {
      local.forEach(path -> paths.add(path.toString()));
      return;
    }
    checkSize(local.stream().mapToLong(path -> path.toFile().length()).sum());
    call.all(FILES).forEach(path -> contents.add(disk.read(progress, path)));
    checkSize(contents.stream().mapToLong(bytes -> bytes.length).sum());
  }

  static Command command(Actions actions) {
    return actions.declare(
        "upload",
        Access.WRITE,
        "Give files to a file input, to the button that opens a chooser, or to a drop zone.",
        "upload --label Attachment report.pdf",
        ClickCommands.params(TargetParams.ONE.required(), FILES),
        (call, after) -> after.json(new Upload(call).run()));
  }

  private Fields run() {
    Located<Inspection> found =
        Targets.call(
            progress, tab, TargetParams.ONE.get(call), INSPECT, Map.of("count", files.size()));
    Fields reply =
        Fields.of("uploaded", true)
            .and("files", files.size())
            .and("file_names", names())
            .andAll(found.echo());
    Input input = found.value().input();
    if (input != null) {
      return reply.andAll(deliver(found.frame(), input));
    }
    Target target = Target.of(found.ref());
    return reply.andAll(
        !found.value().button() && drop(found.frame(), target)
            ? Fields.of("method", "drop")
            : choose(target));
  }

  private Fields choose(Target button) {
    CompletableFuture<Chooser> opened = new CompletableFuture<>();
    tab.sessions().forEach(session -> session.send(INTERCEPT_CHOOSER, Map.of("enabled", true)));
    try (Subscription listening =
            tab.on(CHOOSER_OPENED, (session, event) -> opened.complete(event));
        Subscription intercepting =
            () ->
                tab.sessions()
                    .forEach(
                        session -> session.send(INTERCEPT_CHOOSER, Map.of("enabled", false)))) {
      var unused = Pointer.perform(call, button, ClickCommands.clicking(call, 1));
      Integer node =
          tab.happens(progress.atMost(CHOOSER_PATIENCE), opened)
              ? opened.join().backendNodeId()
              : null;
      if (node == null) {
        throw new Failure(
            PageError.NOT_FILE_INPUT,
            "The element is no file input, and a click on it opened no file chooser that can be filled.");
      }
      Frame frame =
          tab.frames()
              .find(progress, opened.join().frameId())
              .orElseThrow(ChromeError.TARGET_NAVIGATED::failure);
      Nodes.hand(progress, page, frame, "chooser", List.of(node));
      return deliver(
              frame,
              page.once(progress, frame, CHOSEN_INPUT, Map.of("count", files.size())).orThrow())
          .and("method", "chooser");
    }
  }

  private Fields deliver(Frame frame, Input input) {
    if (paths.isEmpty()) {
      carryBytes(frame);
      page.once(progress, frame, SET_BYTES, Map.of("input", input.ref().handle(), "files", files))
          .orThrow();
    } else {
      int node = Nodes.backendNodeId(progress, page, frame, input.ref());
      progress.mayHaveActed(true);
      tab.await(
          progress, frame.session().send(SET_FILES, Map.of("backendNodeId", node, "files", paths)));
    }
    List<String> held = List.of(page.once(progress, frame, REPORT, Map.of()).orThrow());
    if (!held.equals(names())) {
      throw new Failure(
              ActionError.VALUE_MISMATCH, "The input does not hold the files that it was given.")
          .with("actual", held);
    }
    return Fields.of("multiple", input.multiple()).and("accept", input.accept());
  }

  private boolean drop(Frame frame, Target zone) {
    try (Subscription painting = tab.keepPainting()) {
      Point point = Drag.dropPoint(progress, tab, zone, null).value();
      page.once(progress, frame, Drag.WATCH, Map.of()).orThrow();
      if (paths.isEmpty()) {
        carryBytes(frame);
        Targets.call(progress, tab, zone, DROP_BYTES, Map.of("files", files));
      } else {
        Map<String, Object> data =
            Map.of("items", List.of(), "files", paths, "dragOperationsMask", 1);
        Drag.send(progress, tab, "dragEnter", point, data);
        Drag.send(progress, tab, "dragOver", point, data);
        // Chrome opens a file that is dropped where the page does not take it.
        boolean accepted =
            page.once(progress, frame, new PageFunction<>("acceptsDrop", Boolean.class), Map.of())
                .orThrow();
        progress.mayHaveActed(accepted);
        Drag.send(progress, tab, accepted ? "drop" : "dragCancel", point, data);
      }
      return page.once(progress, frame, Drag.REPORT, Map.of()).orThrow().handled();
    }
  }

  private void carryBytes(Frame frame) {
    for (int file = 0; file < contents.size(); file++) {
      byte[] bytes = contents.get(file);
      for (int start = 0; start == 0 || start < bytes.length; start += CHUNK) {
        String chunk =
            Base64.getEncoder()
                .encodeToString(
                    Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + CHUNK)));
        page.once(
                progress,
                frame,
                ADD_BYTES,
                Map.of("file", file, "first", start == 0, "base64", chunk))
            .orThrow();
      }
    }
  }

  private List<String> names() {
    return files.stream().map(FileInfo::name).toList();
  }

  private static FileInfo describe(String path) {
    String name =
        path.substring(
            Math.max(path.lastIndexOf('/'), path.startsWith("/") ? -1 : path.lastIndexOf('\\'))
                + 1);
    return new FileInfo(
        name, Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(name), ""));
  }

  private static Path checked(Path path) {
    if (!Files.exists(path)) {
      throw new Failure(CommonError.FILE_NOT_FOUND, "There is no file " + path + ".");
    }
    if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
      throw new Failure(CommonError.NOT_A_FILE, path + " is not a file that can be read.");
    }
    return path;
  }

  private static void checkSize(long bytes) {
    if (bytes > MAX_CARRIED) {
      throw new Failure(
          CommonError.TOO_LARGE,
          "Over "
              + (MAX_CARRIED >> 20)
              + " MB can be uploaded only from the browser's machine, with \"Allow access to file URLs\" on for the extension.");
    }
  }
}
