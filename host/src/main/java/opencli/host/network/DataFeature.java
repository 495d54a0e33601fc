package opencli.host.network;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Services;
import opencli.host.console.ConsoleCommands;
import opencli.host.console.ConsoleLog;
import opencli.host.emulate.EmulateCommand;
import opencli.host.emulate.Overrides;
import opencli.host.files.DownloadCommands;
import opencli.host.files.DownloadStarts;
import opencli.host.files.Output;
import opencli.host.files.Pdf;
import opencli.host.intercept.InterceptCommands;
import opencli.host.intercept.Interception;
import opencli.host.logs.Capture;
import opencli.host.storage.CookieCommands;
import opencli.host.storage.CredentialFiles;
import opencli.host.storage.StorageCommands;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Everything about a tab's traffic, logs, files, stored data and simulated conditions. */
public final class DataFeature implements Feature {
  private final Services services;

  public DataFeature(Services services) {
    this.services = services;
  }

  @Override
  public List<Command> commands() {
    Output output = new Output(services.home());
    CredentialFiles credentials = new CredentialFiles(services.home());
    return Stream.of(
            NetworkCommands.all(),
            List.of(Har.command(output), Analysis.command(services.chromeTabs())),
            FetchCommands.all(),
            ConsoleCommands.all(),
            new DownloadCommands(services).all(),
            List.of(Pdf.command(output)),
            new CookieCommands(credentials).all(),
            new StorageCommands(credentials).all(),
            InterceptCommands.all(),
            List.of(EmulateCommand.command(), ClearCache.command()))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Gate> gates() {
    return List.of(new LoadReport(services.sessions()));
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(
        Capture::new,
        NetworkLog::new,
        Bodies::new,
        Streams::new,
        RequestWatch::new,
        ConsoleLog::new,
        DownloadStarts::new,
        Interception::new,
        Overrides::new);
  }
}
