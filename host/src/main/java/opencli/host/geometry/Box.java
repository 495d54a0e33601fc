package opencli.host.geometry;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;

/** A rectangle in CSS pixels. */
public record Box(double left, double top, double right, double bottom) {
  public double width() {
    return right - left;
  }

  public double height() {
    return bottom - top;
  }

  public boolean isEmpty() {
    return width() <= 0 || height() <= 0;
  }

  public Box within(Box other) {
    return new Box(
        Math.max(left, other.left),
        Math.max(top, other.top),
        Math.min(right, other.right),
        Math.min(bottom, other.bottom));
  }

  public Box moved(double x, double y) {
    return new Box(left + x, top + y, right + x, bottom + y);
  }

  /** The box around its image, which a rotation makes larger. */
  public Box through(AffineTransform transform) {
    Rectangle2D image =
        transform
            .createTransformedShape(new Rectangle2D.Double(left, top, width(), height()))
            .getBounds2D();
    return new Box(image.getMinX(), image.getMinY(), image.getMaxX(), image.getMaxY());
  }
}
