package opencli.host.network;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Services;
import opencli.host.files.Output;
import opencli.host.logs.Capture;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** The log of a tab's traffic, and requests that are made with its login. */
public final class NetworkFeature implements Feature {
  private final Services services;

  public NetworkFeature(Services services) {
    this.services = services;
  }

  @Override
  public List<Command> commands() {
    return Stream.of(
            NetworkCommands.all(),
            List.of(
                Har.command(new Output(services.home())), Analysis.command(services.chromeTabs())),
            FetchCommands.all(),
            List.of(ClearCache.command()))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Gate> gates() {
    return List.of(new ActionMarks(services.sessions()));
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(Capture::new, NetworkLog::new, Bodies::new, Streams::new, RequestWatch::new);
  }
}
