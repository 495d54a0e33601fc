package opencli.host.inspect;

import java.util.List;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Feature;

/** The commands that read single elements and frames. */
public final class InspectFeature implements Feature {
  @Override
  public List<Command> commands() {
    return Stream.of(FindCommands.all(), GetCommands.all(), List.of(HtmlCommand.declare()))
        .flatMap(List::stream)
        .toList();
  }
}
