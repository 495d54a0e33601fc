package opencli.host.network;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class DataFeature implements Feature {
  public DataFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
