package opencli.host.script;

import java.util.List;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;

public final class ScriptFeature implements Feature {
  public ScriptFeature(Services services) {}

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
