package opencli.host.storage;

import java.util.List;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

/** The cookies and web storage of a tab's site. */
public final class StorageFeature implements Feature {
  private final CredentialFiles files;

  public StorageFeature(Services services) {
    files = new CredentialFiles(services.home());
  }

  @Override
  public List<Command> commands() {
    return Stream.concat(
            new CookieCommands(files).all().stream(), new StorageCommands(files).all().stream())
        .toList();
  }
}
