package opencli.host.workflow;

import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.batch.BatchCommand;
import opencli.host.command.Command;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Services;
import opencli.host.home.Product;
import opencli.host.progress.Progress;
import opencli.host.record.RecordCommands;
import opencli.host.sitemap.HintGate;
import opencli.host.sitemap.Library;
import opencli.host.sitemap.LibraryCommands;
import opencli.host.sitemap.Overlay;
import opencli.host.sitemap.PageCommands;
import opencli.host.sitemap.Surveyor;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Batches, sitemaps, workflows and recording. */
public final class FlowFeature implements Feature {
  private final Toolkit toolkit;
  private final RecordCommands recording;

  public FlowFeature(Services services) {
    Library library =
        new Library(
            services.home().resolve("sites"),
            Product.distribution().resolve("sitemaps"),
            Clock.system(ZoneId.systemDefault()));
    toolkit =
        new Toolkit(
            library,
            new Overlay(library),
            new Surveyor(library, services.chromeTabs()),
            new Checkpoints(services.home().resolve("runs")),
            services.sessions());
    recording =
        new RecordCommands(library, toolkit.overlay(), toolkit.surveyor(), services.sessions());
  }

  @Override
  public List<Command> commands() {
    return Stream.of(
            List.of(BatchCommand.declaration()),
            new PageCommands(
                    toolkit.library(), toolkit.overlay(), toolkit.surveyor(), SignIn::isShown)
                .commands(),
            new LibraryCommands(toolkit.library(), toolkit.overlay(), Planner::lint).commands(),
            new Listing(toolkit).commands(),
            List.of(new RunCommand(toolkit).declaration(), new ShortForm(toolkit).declaration()),
            recording.commands())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Gate> gates() {
    return Stream.concat(
            Stream.of(new HintGate(toolkit.library(), toolkit.surveyor())),
            recording.gates().stream())
        .toList();
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    List<Function<Tab, TabPart>> parts = new ArrayList<>(recording.tabParts());
    parts.add(tab -> new Surveyor.Memory());
    return parts;
  }

  @Override
  public void connected(Progress progress) {
    toolkit.checkpoints().sweep();
  }
}
