package opencli.host.extract;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class ReadingFeature implements Feature {
  public ReadingFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
