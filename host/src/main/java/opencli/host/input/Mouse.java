package opencli.host.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Objects;
import opencli.host.cdp.CdpMethod;
import opencli.host.json.Fields;
import opencli.host.port.Nothing;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** A tab's mouse, which remembers where it is and what is held. Nothing here waits. */
public final class Mouse implements TabPart {
  private static final CdpMethod<Nothing> DISPATCH = CdpMethod.of("Input.dispatchMouseEvent");

  /** In the order of their bits in the {@code buttons} mask. */
  public static final List<String> BUTTONS = List.of("left", "right", "middle");

  private final Tab tab;
  private volatile Point position = new Point(0, 0);
  private volatile @Nullable String held;

  public Mouse(Tab tab) {
    this.tab = tab;
  }

  public Point position() {
    return position;
  }

  /** Alone, a move is acknowledged only with the next frame; see {@link Tab#keepPainting}. */
  @CanIgnoreReturnValue
  public Stroke move(Point to, int modifiers) {
    position = to;
    return send(
        Stroke.ofMouse(tab),
        "mouseMoved",
        Objects.requireNonNullElse(held, "none"),
        modifiers,
        new Fields());
  }

  /** Changes where the next event happens, without a move that could start a drag. */
  public void shift(Point by) {
    position = new Point(position.x() + by.x(), position.y() + by.y());
  }

  public Stroke press(String button, int modifiers) {
    return press(Stroke.ofMouse(tab), button, modifiers, 1);
  }

  @CanIgnoreReturnValue
  public Stroke release(String button, int modifiers, int count) {
    return release(Stroke.ofMouse(tab), button, modifiers, count);
  }

  /** Sent together, as a press makes Chrome deliver the move at once. */
  public Stroke click(Point at, String button, int modifiers, int presses) {
    Stroke stroke = move(at, modifiers);
    for (int count = 1; count <= presses; count++) {
      release(press(stroke, button, modifiers, count), button, modifiers, count);
    }
    return stroke;
  }

  /** The first half of a click. */
  public Stroke pressAt(Point at, String button, int modifiers) {
    return press(move(at, modifiers), button, modifiers, 1);
  }

  public Stroke wheel(double deltaX, double deltaY) {
    return send(
        Stroke.ofMouse(tab),
        "mouseWheel",
        "none",
        0,
        Fields.of("deltaX", deltaX).and("deltaY", deltaY));
  }

  /** For a press that never reached the page. */
  public void forgetPress() {
    held = null;
  }

  /** The owner does not get the tab back with a button down. */
  @Override
  public void released() {
    String button = held;
    if (button != null) {
      release(button, 0, 0);
    }
  }

  private Stroke press(Stroke stroke, String button, int modifiers, int count) {
    held = button;
    return send(
        stroke,
        "mousePressed",
        button,
        modifiers,
        Fields.of("clickCount", count).and("force", 0.5));
  }

  @CanIgnoreReturnValue
  private Stroke release(Stroke stroke, String button, int modifiers, int count) {
    held = null;
    return send(stroke, "mouseReleased", button, modifiers, Fields.of("clickCount", count));
  }

  private Stroke send(Stroke stroke, String type, String button, int modifiers, Fields more) {
    String down = held;
    return stroke.send(
        DISPATCH,
        more.and("type", type)
            .and("x", position.x())
            .and("y", position.y())
            .and("button", button)
            .and("buttons", down == null ? 0 : 1 << BUTTONS.indexOf(down))
            .and("modifiers", modifiers),
        type.equals("mousePressed") || type.equals("mouseWheel"));
  }
}
