package opencli.host.sitemap;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses a file again only when the file system says that it changed. */
final class FileCache {
  /** Two edits this close together can leave the same modification time. */
  private static final Duration CLOCK_STEP = Duration.ofSeconds(2);

  private record Stamp(FileTime modified, long size, @Nullable Object identity, String place) {}

  private record Parsed(Stamp stamp, boolean settled, SitemapFile file) {}

  private final Cache<Path, Parsed> parsed = CacheBuilder.newBuilder().softValues().build();

  /** Empty if there is no such regular file. */
  Optional<SitemapFile> read(Path path, String place, boolean local) {
    BasicFileAttributes now;
    try {
      now = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      // A dangling link, or deleted since the folder was listed.
      return Optional.empty();
    }
    if (!now.isRegularFile()) {
      return Optional.empty();
    }
    Stamp stamp = new Stamp(now.lastModifiedTime(), now.size(), now.fileKey(), local + place);
    Parsed known = parsed.getIfPresent(path);
    if (known == null || !known.settled() || !known.stamp().equals(stamp)) {
      Duration age = Duration.between(stamp.modified().toInstant(), Instant.now()).abs();
      SitemapFile file = SitemapFile.read(path, place, local);
      known = new Parsed(stamp, age.compareTo(CLOCK_STEP) > 0 && file.unreadable() == null, file);
      parsed.put(path, known);
    }
    return Optional.of(known.file());
  }
}
