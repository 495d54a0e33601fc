package opencli.host.picture;

import java.util.List;
import java.util.function.Function;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** {@code screenshot} and {@code highlight}. */
public final class PictureFeature implements Feature {
  private final ChromeTabs tabs;

  public PictureFeature(Services services) {
    tabs = services.chromeTabs();
  }

  @Override
  public List<Command> commands() {
    return List.of(ScreenshotCommand.declare(tabs), Highlight.declare());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(tab -> new Highlight());
  }
}
