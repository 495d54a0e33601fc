package opencli.host.notes;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import opencli.host.command.Services;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Nothing;
import opencli.host.progress.Progress;

/**
 * Reads the notes that the extension keeps, and saves their images where an agent can open them.
 */
final class NoteStore {
  private static final ExtensionCall<Note[]> LIST = new ExtensionCall<>("notes.list", Note[].class);
  private static final ExtensionCall<byte[]> IMAGE =
      new ExtensionCall<>("notes.image", byte[].class);
  private static final ExtensionCall<Nothing> DELIVERED = ExtensionCall.of("notes.delivered");
  private static final ExtensionCall<Nothing> DELETE = ExtensionCall.of("notes.delete");

  private final ExtensionPort port;
  private final Home home;

  NoteStore(Services services) {
    port = services.port();
    home = services.home();
  }

  /** The notes on every page with this URL's origin, by URL and number. */
  List<Note> onSiteOf(Progress progress, String url) {
    return List.of(port.call(progress, LIST, Map.of("url", url)));
  }

  void markDelivered(Progress progress, List<Note> notes) {
    port.call(progress, DELIVERED, Map.of("notes", notes));
  }

  void delete(Progress progress, List<Note> notes) {
    port.call(progress, DELETE, Map.of("ids", notes.stream().map(Note::id).toList()));
    for (Path folder : notes.stream().map(this::folderOf).filter(Files::exists).toList()) {
      try {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      } catch (IOException e) {
        throw new Failure(
            CommonError.FILE_ERROR,
            "The notes are cleared, but " + folder + " cannot be removed: " + e);
      }
    }
  }

  List<String> imageFiles(Progress progress, Note note) {
    return images(
        progress,
        note,
        (index, bytes) -> {
          Path file =
              folderOf(note)
                  .resolve((index + 1) + "." + note.imageTypes().get(index).replace("image/", ""));
          Home.writePrivate(file, bytes);
          return file.toString();
        });
  }

  List<String> imageUrls(Progress progress, Note note) {
    return images(
        progress,
        note,
        (index, bytes) ->
            "data:"
                + note.imageTypes().get(index)
                + ";base64,"
                + Base64.getEncoder().encodeToString(bytes));
  }

  private List<String> images(
      Progress progress, Note note, BiFunction<Integer, byte[], String> present) {
    return IntStream.range(0, note.imageTypes().size())
        .mapToObj(
            index ->
                present.apply(
                    index, port.call(progress, IMAGE, Map.of("id", note.id(), "index", index))))
        .toList();
  }

  private Path folderOf(Note note) {
    return home.resolve("notes").resolve(note.id());
  }
}
