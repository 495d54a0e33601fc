package opencli.host.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.policy.Permits;

/**
 * Exported logins. They stay in the state folder unless both the caller and the owner say
 * otherwise.
 */
public record CredentialFiles(Home home) {
  static final Param<String> FILE =
      Param.positional(
              "file",
              "A name in the state folder's exports/, or a path; by default named after the site.")
          .optional();
  static final Param<Boolean> UNSAFE =
      Param.flag(
          "unsafe", "Allow a file outside the state folder, if the owner has allowed that too.");

  private static final int VERSION = 1;
  private static final long MAX_BYTES = 32 << 20;

  /**
   * @param kind {@code cookies} or {@code storage}
   * @param of the site or origin, which names the file unless the caller does
   */
  Path write(Call call, String kind, String of, Fields content) {
    Path file = resolve(call, kind, of);
    if (Files.exists(file) && !parse(file).path("kind").asText().equals(kind)) {
      throw new Failure(
          CommonError.FILE_ERROR,
          file + " exists and is no export of " + kind + ", so it was left as it is.");
    }
    Home.writePrivate(
        file,
        Json.write(Fields.of("version", VERSION).and("kind", kind).andAll(content))
            .getBytes(UTF_8));
    return file;
  }

  /** A bare array, as other tools write cookies, is taken as the list under {@code kind}. */
  <T> T read(Call call, String kind, String of, Class<T> type) {
    Path file = resolve(call, kind, of);
    if (!Files.isRegularFile(file)) {
      throw new Failure(CommonError.FILE_NOT_FOUND, "There is no file " + file + ".");
    }
    JsonNode content = parse(file);
    if (content.path("version").asInt(VERSION) > VERSION) {
      throw new Failure(StorageError.INVALID_EXPORT, file + " was written by a newer version.");
    }
    try {
      return Json.bind(content.isArray() ? Json.tree(Fields.of(kind, content)) : content, type);
    } catch (UncheckedIOException misshapen) {
      // The parser's message would quote the file.
      throw invalid(file, kind);
    }
  }

  static Failure invalid(Object file, String kind) {
    return new Failure(StorageError.INVALID_EXPORT, file + " is no export of " + kind + ".");
  }

  private Path resolve(Call call, String kind, String of) {
    String named =
        call.find(FILE)
            .orElse(
                of.replaceAll("^\\w+://", "").replaceAll("[^\\w.-]", "_") + "." + kind + ".json");
    try {
      Path file = real(place(call, named));
      if (!file.startsWith(real(home.root()))) {
        if (!call.has(UNSAFE)) {
          throw new Failure(
              StorageError.PATH_OUTSIDE_STATE,
              "A login is kept only inside "
                  + home.root()
                  + ". Leaving it needs --unsafe and the owner's switch in the extension.");
        }
        Permits.of(call.tab()).checkExportAnywhere();
      }
      return file;
    } catch (IOException | InvalidPathException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot resolve " + named + ": " + e);
    }
  }

  /** A bare name is one of the exports; anything else is a path as the caller's shell means it. */
  private Path place(Call call, String named) {
    boolean bare = !named.contains("/") && !named.contains("\\") && !named.startsWith("~");
    if (bare && !(call.has(UNSAFE) && call.has(FILE))) {
      return home.resolve("exports").resolve(named);
    }
    return call.caller()
        .files()
        .local(named)
        .orElseThrow(
            () ->
                Failure.usage("A login stays on the browser's machine. Give a name, not a path."));
  }

  /** With every link followed. A link that leads nowhere throws. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName()).normalize();
  }

  /** A file that is not JSON reads as an empty object. */
  private static JsonNode parse(Path file) {
    try {
      JsonNode content =
          Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES
              ? Json.MAPPER.readTree(file.toFile())
              : null;
      return content != null && content.isContainerNode()
          ? content
          : Json.MAPPER.createObjectNode();
    } catch (IOException unreadable) {
      return Json.MAPPER.createObjectNode();
    }
  }
}
