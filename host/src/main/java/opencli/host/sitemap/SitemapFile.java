package opencli.host.sitemap;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import opencli.host.batch.Utf8;
import opencli.host.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * One Markdown file, parsed. A file that cannot be read keeps its place, so that a broken overlay
 * is reported and the shipped file is not used in its stead.
 *
 * @param place its path from the sitemap's folder, in lower case, with forward slashes
 * @param local whether it is in the user's overlay
 */
record SitemapFile(
    Path path,
    String place,
    boolean local,
    List<String> lines,
    FrontMatter front,
    List<Section> sections,
    @Nullable Problem unreadable) {

  static final int MAX_BYTES = 256 << 10;

  static SitemapFile read(Path path, String place, boolean local) {
    try (InputStream in = Files.newInputStream(path)) {
      return parse(path, place, local, in.readNBytes(MAX_BYTES + 1));
    } catch (IOException e) {
      return broken(path, place, local, List.of(), problem(path, "Cannot read the file: " + e));
    }
  }

  static SitemapFile parse(Path path, String place, boolean local, byte[] content) {
    if (content.length > MAX_BYTES) {
      return broken(
          path, place, local, List.of(), problem(path, "A sitemap file may be at most 256 KiB."));
    }
    List<String> lines = List.of();
    try {
      lines = Utf8.decode(content, "The file").lines().toList();
      FrontMatter front = FrontMatter.read(path, lines);
      List<Section> sections = Outline.read(path, lines, front.close() + 1);
      return new SitemapFile(path, place, local, lines, front, sections, null);
    } catch (Failure e) {
      return broken(
          path,
          place,
          local,
          lines,
          e.is(SitemapError.SITEMAP_INVALID) ? Problem.of(e) : problem(path, e.message()));
    }
  }

  Kind kind() {
    return Kind.at(place);
  }

  /** The id in the front matter, else the name of the file or of a split entry's folder. */
  String id() {
    Kind kind = kind();
    if (kind == Kind.SITE) {
      return "site";
    }
    return field(kind.idKey())
        .map(field -> field.text().toLowerCase(Locale.ROOT))
        .filter(id -> !id.isEmpty())
        .orElseGet(this::name);
  }

  String name() {
    String stem = place.substring(0, place.length() - ".md".length());
    return kind() == Kind.PAGE || kind() == Kind.WORKFLOW ? stem.split("/", -1)[1] : stem;
  }

  /** Whether it only holds the overflow of a page, under {@code pages/<id>/actions/}. */
  boolean isOverflow() {
    return kind() == Kind.PAGE && !place.matches("pages/[^/]+(/index\\.md)?");
  }

  Optional<Field> field(String key) {
    return Optional.ofNullable(front.fields().get(key));
  }

  Line top() {
    return new Line(path, 1, "");
  }

  private static Problem problem(Path path, String message) {
    return Problem.error(new Line(path, 1, ""), "schema", message);
  }

  private static SitemapFile broken(
      Path path, String place, boolean local, List<String> lines, Problem problem) {
    return new SitemapFile(path, place, local, lines, FrontMatter.NONE, List.of(), problem);
  }
}
