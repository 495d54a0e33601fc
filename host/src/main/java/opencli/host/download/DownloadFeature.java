package opencli.host.download;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;
import opencli.host.files.Output;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Files that come out of a tab. */
public final class DownloadFeature implements Feature {
  private final Services services;

  public DownloadFeature(Services services) {
    this.services = services;
  }

  @Override
  public List<Command> commands() {
    return Stream.concat(
            new DownloadCommands(services).all().stream(),
            Stream.of(Pdf.command(new Output(services.home()))))
        .toList();
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(DownloadStarts::new);
  }
}
