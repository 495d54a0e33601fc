package opencli.host.picture;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import opencli.host.geometry.Box;
import opencli.host.snapshot.Mark;

/** Draws refs on a picture. That happens here, so that the page never sees them. */
final class Annotator {
  /** Five rows of three cells for each digit, since a server's Java may have no fonts. */
  private static final List<String> DIGITS =
      List.of(
          "### #.# #.# #.# ###",
          ".#. ##. .#. .#. ###",
          "### ..# ### #.. ###",
          "### ..# .## ..# ###",
          "#.# #.# ### ..# ..#",
          "### #.. ### ..# ###",
          "### #.. ### #.# ###",
          "### ..# ..# .#. .#.",
          "### #.# ### #.# ###",
          "### #.# ### ..# ###");

  private static final List<Color> COLOURS =
      Stream.of(0xd40000, 0x0050d0, 0x00772e, 0x8a00c2, 0xa85000).map(Color::new).toList();

  static {
    // Otherwise the toolkit connects to the display, and on macOS shows an icon in the Dock.
    System.setProperty("java.awt.headless", "true");
  }

  private final BufferedImage image;
  private final Graphics2D pen;
  private final Box shown;
  private final double scale;
  private final int cell;
  private final List<Rectangle> labels = new ArrayList<>();

  private Annotator(BufferedImage image, Box shown) {
    this.image = image;
    this.shown = shown;
    pen = image.createGraphics();
    scale = image.getWidth() / shown.width();
    cell = (int) Math.max(2, Math.round(2 * scale));
  }

  /**
   * @param shown the part of the viewport that the picture is of
   */
  static byte[] draw(byte[] picture, String format, Box shown, List<Mark> marks) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      Annotator annotator =
          new Annotator(
              ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(picture))),
              shown);
      marks.forEach(annotator::outline);
      marks.forEach(annotator::label);
      annotator.pen.dispose();
      ImageIO.write(annotator.image, format, stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private void outline(Mark mark) {
    Rectangle box = inPixels(mark.box());
    pen.setColor(colourOf(mark));
    pen.drawRect(box.x, box.y, box.width - 1, box.height - 1);
  }

  private void label(Mark mark) {
    String number = String.valueOf(mark.ref());
    Rectangle label = placeFor(inPixels(mark.box()), (4 * number.length() + 1) * cell, 7 * cell);
    labels.add(label);
    pen.setColor(colourOf(mark));
    pen.fillRect(label.x, label.y, label.width, label.height);
    pen.setColor(Color.WHITE);
    for (int i = 0; i < number.length(); i++) {
      String shape = DIGITS.get(number.charAt(i) - '0');
      for (int at = shape.indexOf('#'); at >= 0; at = shape.indexOf('#', at + 1)) {
        pen.fillRect(
            label.x + (1 + 4 * i + at % 4) * cell, label.y + (1 + at / 4) * cell, cell, cell);
      }
    }
  }

  /** At a corner of the box, the first at which no other label is in the way. */
  private Rectangle placeFor(Rectangle box, int width, int height) {
    int above = box.y - height / 2;
    int below = box.y + box.height - height / 2;
    int right = box.x + box.width - width;
    List<Rectangle> places =
        Stream.of(
                new int[] {box.x - cell, above - cell},
                new int[] {right, above - cell},
                new int[] {box.x, below},
                new int[] {right, below})
            .map(
                corner ->
                    new Rectangle(
                        Math.max(0, Math.min(corner[0], image.getWidth() - width)),
                        Math.max(0, Math.min(corner[1], image.getHeight() - height)),
                        width,
                        height))
            .toList();
    return places.stream()
        .filter(place -> labels.stream().noneMatch(place::intersects))
        .findFirst()
        .orElse(places.get(0));
  }

  private Rectangle inPixels(Box box) {
    Box inside = box.moved(-shown.left(), -shown.top());
    return new Rectangle(
        (int) (inside.left() * scale),
        (int) (inside.top() * scale),
        (int) Math.ceil(box.width() * scale),
        (int) Math.ceil(box.height() * scale));
  }

  private static Color colourOf(Mark mark) {
    return COLOURS.get(mark.ref() % COLOURS.size());
  }
}
