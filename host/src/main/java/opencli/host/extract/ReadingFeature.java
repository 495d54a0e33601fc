package opencli.host.extract;

import java.util.List;
import java.util.function.Function;
import opencli.host.collect.CollectCommand;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Services;
import opencli.host.lease.Sessions;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import opencli.host.table.TableCommand;

/** {@code extract}, {@code web read}, {@code table} and {@code collect}. */
public final class ReadingFeature implements Feature {
  private final Sessions sessions;

  public ReadingFeature(Services services) {
    sessions = services.sessions();
  }

  @Override
  public List<Command> commands() {
    return List.of(
        ExtractCommand.declare(),
        new WebRead(sessions).declare(),
        TableCommand.declare(),
        CollectCommand.declare());
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(Conversions::new);
  }
}
