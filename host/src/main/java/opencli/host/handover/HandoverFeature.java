package opencli.host.handover;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class HandoverFeature implements Feature {
  public HandoverFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
