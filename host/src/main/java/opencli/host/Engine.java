package opencli.host;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Dispatcher;
import opencli.host.command.Feature;
import opencli.host.command.Grammar;
import opencli.host.command.Services;
import opencli.host.dispatch.CommandRunner;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.home.Product;
import opencli.host.lease.Ending;
import opencli.host.lease.Sessions;
import opencli.host.page.Page;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.port.Transport;
import opencli.host.progress.Progress;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** Everything that the host does for one browser profile, short of listening for callers. */
public final class Engine implements AutoCloseable {
  private static final ExtensionCall<Profile> HELLO = new ExtensionCall<>("hello", Profile.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** What the extension said about itself. The id is random and lasts as long as its install. */
  public record Profile(String id, String extensionVersion, String browser) {}

  /** Why the host cannot serve. */
  public enum Refusal implements ErrorCode {
    VERSION_MISMATCH
  }

  private final ExtensionPort port;
  private final Sessions sessions;
  private final List<Feature> features = new ArrayList<>();

  public Engine(Transport transport, Home home) {
    port = new ExtensionPort(transport);
    sessions = new Sessions(port, this::tabParts);
    features.addAll(Features.all(new Services(port, new ChromeTabs(port), sessions, home)));
  }

  public List<Command> commands() {
    return fromFeatures(Feature::commands);
  }

  public Dispatcher dispatcher(Catalog catalog, Grammar grammar) {
    return new CommandRunner(catalog, grammar, sessions, Features.gates(features));
  }

  /** Greets the extension and takes over the leases that it kept. Fails if the versions differ. */
  public Profile connect() {
    port.open();
    Progress progress = Progress.unattended(PATIENCE);
    Profile profile = greet(progress);
    if (!profile.extensionVersion().equals(Product.VERSION)) {
      throw new Failure(
          Refusal.VERSION_MISMATCH,
          "The extension is version "
              + profile.extensionVersion()
              + " and the host is "
              + Product.VERSION
              + ". Reload the extension on the browser's extensions page.");
    }
    sessions.restore(progress);
    features.forEach(feature -> feature.connected(progress));
    return profile;
  }

  /** One round trip to the extension. */
  public Profile greet(Progress progress) {
    return port.call(progress, HELLO, Map.of("hostVersion", Product.VERSION));
  }

  /** Completes when Chrome closes the port. */
  public CompletableFuture<Void> disconnected() {
    return port.closed();
  }

  /** Ends every lease, as {@code daemon restart} and {@code daemon stop} do. */
  public void endLeases() {
    Progress progress = Progress.unattended(PATIENCE);
    sessions.all().stream()
        .filter(lease -> lease.ended() == null)
        .forEach(lease -> progress.await(sessions.end(lease.session(), Ending.DAEMON_STOPPED)));
  }

  @Override
  public void close() {
    sessions.close();
  }

  private List<Function<Tab, TabPart>> tabParts() {
    return Stream.concat(
            Stream.<Function<Tab, TabPart>>of(Page::new), fromFeatures(Feature::tabParts).stream())
        .toList();
  }

  private <T> List<T> fromFeatures(Function<Feature, List<T>> part) {
    return features.stream().map(part).flatMap(List::stream).toList();
  }
}
