package opencli.host.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import opencli.host.home.Home;

/** A library in a scratch folder, on 2030-03-01. */
record Shelf(Path root, Library library) {
  static Shelf in(Path root) {
    Clock clock = Clock.fixed(Instant.parse("2030-03-01T12:00:00Z"), ZoneOffset.UTC);
    return new Shelf(root, new Library(root.resolve("sites"), root.resolve("shipped"), clock));
  }

  @CanIgnoreReturnValue
  Path local(String site, String place, String text) {
    return write(root.resolve("sites/" + site + "/sitemap/" + place), text);
  }

  @CanIgnoreReturnValue
  Path shipped(String site, String place, String text) {
    return write(root.resolve("shipped/" + site + "/" + place), text);
  }

  Site site(String name) {
    return library.require(name);
  }

  Entry page(String site, String id) {
    return site(site).entry(Kind.PAGE, id).orElseThrow();
  }

  @CanIgnoreReturnValue
  static Path write(Path file, String text) {
    Home.writePrivate(file, text.getBytes(UTF_8));
    return file;
  }
}
