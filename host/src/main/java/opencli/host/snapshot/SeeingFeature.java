package opencli.host.snapshot;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class SeeingFeature implements Feature {
  public SeeingFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
