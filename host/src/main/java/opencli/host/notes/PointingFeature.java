package opencli.host.notes;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class PointingFeature implements Feature {
  public PointingFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
