package opencli.host.sitemap;

import java.nio.file.Path;

/** Some text of a sitemap, and the line on which it starts. */
public record Line(Path file, int number, String text) {
  public Line withText(String other) {
    return new Line(file, number, other);
  }

  public String where() {
    return file + ":" + number;
  }
}
