package opencli.host.input;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.command.Param;

/** In CSS pixels of a viewport. */
public record Point(double x, double y) {
  private static final Pattern PAIR =
      Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?, ?(\\d{1,6}(?:\\.\\d+)?)");

  public static final Param.Type<Point> TYPE =
      new Param.Type<>(
          "string",
          "X,Y",
          List.of(),
          word ->
              Optional.of(PAIR.matcher(word))
                  .filter(Matcher::matches)
                  .map(
                      pair ->
                          new Point(
                              Double.parseDouble(pair.group(1)),
                              Double.parseDouble(pair.group(2)))));

  public Point towards(Point other, double fraction) {
    return new Point(x + (other.x - x) * fraction, y + (other.y - y) * fraction);
  }
}
