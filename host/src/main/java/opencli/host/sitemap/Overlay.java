package opencli.host.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;
import opencli.host.redaction.Redaction;

/** Writes to the user's layer. The shipped files are never changed. */
public final class Overlay {
  private static final int MAX_NOTE = 500;
  private static final CharMatcher BREAKS =
      CharMatcher.whitespace()
          .or(CharMatcher.javaIsoControl())
          .or(CharMatcher.anyOf("\uFEFF\uFFFE\uFFFF"));

  private final Library library;

  /** Who made a stale mark. A run or a check takes back only its own. */
  public enum Marker {
    RUN,
    VERIFY,
    HAND;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Overlay(Library library) {
    this.library = library;
  }

  /** Text as a quoted YAML value on one line. */
  public static String quoted(String text) {
    return Json.write(BREAKS.trimAndCollapseFrom(text, ' '));
  }

  /** Marks an entry, or one of its items, and returns the file that holds the mark. */
  @CanIgnoreReturnValue
  public Path markStale(Site site, Subject subject, Marker by, String note) {
    if (by != Marker.HAND
        && subject.isStale()
        && !subject.isMarkedBy(Marker.RUN)
        && !subject.isMarkedBy(Marker.VERIFY)) {
      // A person's note says more than ours would.
      return file(site, subject);
    }
    String dated = library.today() + ": " + Ascii.truncate(Redaction.text(note), MAX_NOTE, "…");
    return set(site, subject, marks("true", by.word(), quoted(dated)));
  }

  @CanIgnoreReturnValue
  public Path clearStale(Site site, Subject subject) {
    return set(site, subject, marks(subject.isStaleAsShipped() ? "false" : "", "", ""));
  }

  Path markVerified(Site site, Entry page) {
    Subject subject = Subject.of(page);
    if (subject.isMarkedBy(Marker.VERIFY)) {
      clearStale(site, subject);
    }
    return set(site, subject, Map.of("last_verified", library.today().toString()));
  }

  /** Writes the SITE.md of a new site. */
  @CanIgnoreReturnValue
  public Path create(Site site, Optional<Address> url) {
    String text =
        """
        ---
        schema_version: 1.1
        site: %s
        %slast_verified: %s
        source: local
        ---

        ## Overview

        ## Top-level routes

        ## Common goals
        """;
    String where = url.map(at -> "url: " + quoted(at.origin() + at.path()) + "\n").orElse("");
    return write(
        site,
        Kind.SITE,
        "site",
        text.formatted(quoted(url.map(Address::host).orElse(site.name())), where, library.today()));
  }

  /** Starts the overlay of a shipped site. */
  Path extend(Site site) {
    return set(site, Subject.of(site.about()), Map.of());
  }

  /** Declares where a site is, in its SITE.md. */
  @CanIgnoreReturnValue
  public Path locate(Site site, Address url) {
    return set(site, Subject.of(site.about()), Map.of("url", quoted(url.origin() + url.path())));
  }

  /** Writes a whole entry, in place of the overlay's file for it if there is one. */
  @CanIgnoreReturnValue
  public synchronized Path write(Site site, Kind kind, String id, String text) {
    Path file =
        site.entry(kind, id)
            .map(old -> file(site, Subject.of(old)))
            .orElseGet(() -> site.roots().overlay().resolve(kind.place(id)));
    Home.writePrivate(file, text.getBytes(UTF_8));
    return file;
  }

  private synchronized Path set(Site site, Subject subject, Map<String, String> values) {
    Path file = file(site, subject);
    try {
      boolean exists = Files.exists(file);
      Edit edit = new Edit(file, exists ? Files.readAllBytes(file) : stub(subject.entry()));
      Item item = subject.item();
      byte[] changed =
          item == null ? edit.frontMatter(values) : edit.item(subject.kind(), item.id(), values);
      if (SitemapFile.parse(file, "edited.md", true, changed).unreadable() != null) {
        throw Problem.invalid(
            new Line(file, 1, ""), "The mark does not fit in this file, which was left as it is.");
      }
      // The real path, so that a file linked from the user's own repository stays linked.
      Home.writePrivate(exists ? file.toRealPath() : file, changed);
      return file;
    } catch (IOException e) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot change " + file + ": " + e);
    }
  }

  private static Path file(Site site, Subject subject) {
    List<SitemapFile> files = subject.entry().files();
    Item item = subject.item();
    return files.stream()
        .filter(SitemapFile::local)
        .min(
            Comparator.comparing(
                    (SitemapFile file) ->
                        item != null && !file.path().equals(item.heading().file()))
                .thenComparing(SitemapFile::isOverflow))
        .map(SitemapFile::path)
        .orElseGet(
            () ->
                site.roots()
                    .overlay()
                    .resolve(
                        subject.entry().kind().place(files.isEmpty() ? "" : files.get(0).name())));
  }

  /** Holds only what differs, so that a newer shipped file still shows through. */
  private static byte[] stub(Entry entry) {
    boolean hasId = entry.kind() == Kind.PAGE || entry.kind() == Kind.WORKFLOW;
    String id = hasId ? entry.kind().idKey() + ": " + quoted(entry.id()) + "\n" : "";
    return ("---\nschema_version: 1.1\n" + id + "source: local\n---\n").getBytes(UTF_8);
  }

  private static Map<String, String> marks(String stale, String by, String note) {
    return ImmutableMap.of("stale", stale, "stale_by", by, "stale_note", note);
  }
}
