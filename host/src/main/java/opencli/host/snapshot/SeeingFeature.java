package opencli.host.snapshot;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;
import opencli.host.inspect.FindCommands;
import opencli.host.inspect.GetCommands;
import opencli.host.inspect.HtmlCommand;
import opencli.host.picture.Highlight;
import opencli.host.picture.ScreenshotCommand;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** The commands that look at a page and change nothing. */
public final class SeeingFeature implements Feature {
  private final ChromeTabs tabs;

  public SeeingFeature(Services services) {
    tabs = services.chromeTabs();
  }

  @Override
  public List<Command> commands() {
    return Stream.of(
            List.of(StateCommand.declare()),
            FindCommands.all(),
            GetCommands.all(),
            List.of(HtmlCommand.declare(), ScreenshotCommand.declare(tabs), Highlight.declare()))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(ListenerScan::new, tab -> new LastStates(), tab -> new Highlight());
  }
}
