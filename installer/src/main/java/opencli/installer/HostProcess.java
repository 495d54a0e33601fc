package opencli.installer;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.cli.HostVenue;
import opencli.cli.Shell;
import opencli.host.Engine;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.home.Product;
import opencli.host.port.NativeTransport;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.Secrets;
import opencli.host.progress.Progress;
import opencli.host.server.HostLog;
import opencli.host.server.HostServer;
import opencli.host.server.HostStatus;
import opencli.installer.warmup.Warmup;

/** The life of a host, from Chrome starting it to the port closing or a caller ending it. */
final class HostProcess implements HostServer.Control {
  private static final Logger LOG = Logger.getLogger(HostProcess.class.getName());
  private static final Duration STOPPED_POLL = Duration.ofMillis(100);
  private static final Duration HOUSEKEEPING = Duration.ofSeconds(1);

  private enum Exit {
    DISCONNECTED,
    RESTART,
    STOP
  }

  private record Listening(Engine.Profile profile, Endpoint endpoint) {}

  private final Home home;
  private final Endpoints endpoints;
  private final Engine engine;
  private final CompletableFuture<Exit> exit = new CompletableFuture<>();
  private final CompletableFuture<Listening> listening = new CompletableFuture<>();
  private final long browserPid = Endpoint.browserOf(ProcessHandle.current());
  private final long startedAt = System.nanoTime();

  private HostProcess(Home home, Engine engine) {
    this.home = home;
    this.endpoints = new Endpoints(home);
    this.engine = engine;
  }

  /** Returns the exit status. */
  static int run(Map<String, String> environment) {
    OutputStream port = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    Home home = Home.of(environment);
    new Endpoints(home).noteStarting();
    HostLog.start(home);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> LOG.log(Level.SEVERE, "Uncaught in " + thread.getName(), thrown));
    try (Engine engine = new Engine(new NativeTransport(System.in, port), home)) {
      return new HostProcess(home, engine).live(new Wiring(environment));
    }
  }

  private int live(Wiring wiring) {
    try {
      serve(wiring);
      return 0;
    } catch (IOException | RuntimeException e) {
      Failure failure = Failure.from(e);
      LOG.severe("The host gave up: " + failure.message());
      boolean couldNotStart = !listening.isDone() && !engine.disconnected().isDone();
      endpoints.noteStartFailure(Optional.of(failure.message()).filter(reason -> couldNotStart));
      return 1;
    }
  }

  private void serve(Wiring wiring) throws IOException {
    Secrets secrets = Secrets.random();
    HostVenue venue = new HostVenue(home, () -> endpoint().profile());
    Shell shell = wiring.shell(engine, venue);
    CompletableFuture<HostServer> ready =
        CompletableFuture.supplyAsync(() -> new HostServer(secrets, shell, this));
    Engine.Profile profile = engine.connect();
    var unused =
        engine.disconnected().whenComplete((done, error) -> exit.complete(Exit.DISCONNECTED));
    String id = endpoints.uniqueId(profile.id(), browserPid);
    if (!waitWhileStopped(id)) {
      return;
    }
    int port = ready.join().listen();
    listening.complete(
        new Listening(
            profile, new Endpoint(id, port, ProcessHandle.current().pid(), browserPid, secrets)));
    endpoints.publish(endpoint());
    endpoints.noteStarted();
    LOG.info("Version " + Product.VERSION + " serves profile " + id + " of " + profile.browser());
    Warmup.start(home, other -> wiring.shell(other, venue), this, id);
    keepHouse();
    ready.join().stopListening();
    leave(exit.join());
  }

  /** The extension starts a new host as soon as one exits, so a stopped host is a silent one. */
  private boolean waitWhileStopped(String id) {
    if (endpoints.isStopped(id, browserPid)) {
      LOG.info("Stopped until a command needs the browser");
      endpoints.noteStarted();
    }
    while (endpoints.isStopped(id, browserPid)) {
      if (Progress.unattended(STOPPED_POLL).happens(exit)) {
        endpoints.forgetStop(id);
        return false;
      }
    }
    endpoints.forgetStop(id);
    return true;
  }

  private void keepHouse() {
    IdleMemory memory = new IdleMemory();
    while (!Progress.unattended(HOUSEKEEPING).happens(exit)) {
      // The state folder may have been unwritable, or deleted and made again.
      if (!endpoints.isPublished(endpoint()) && Files.isDirectory(home.root())) {
        endpoints.publish(endpoint());
      }
      memory.releaseIfIdle();
    }
  }

  private void leave(Exit reason) {
    LOG.info("Ending: " + reason);
    if (reason == Exit.DISCONNECTED) {
      endpoints.withdraw(endpoint());
      return;
    }
    engine.endLeases();
    if (reason == Exit.STOP) {
      endpoints.markStopped(endpoint().profile());
    }
  }

  private Endpoint endpoint() {
    return listening.join().endpoint();
  }

  @Override
  public HostStatus status() {
    Engine.Profile profile = listening.join().profile();
    return new HostStatus(
        endpoint().profile(),
        Product.VERSION,
        profile.extensionVersion(),
        profile.browser(),
        endpoint().pid(),
        browserPid,
        endpoint().port(),
        Duration.ofNanos(System.nanoTime() - startedAt).toSeconds(),
        Runtime.getRuntime().totalMemory() >> 20,
        Product.distribution().toString());
  }

  @Override
  public void restart() {
    exit.complete(Exit.RESTART);
  }

  @Override
  public void stop() {
    exit.complete(Exit.STOP);
  }
}
