package opencli.host.redaction;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class RedactionFeature implements Feature {
  public RedactionFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
