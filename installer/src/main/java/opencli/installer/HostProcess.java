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
import opencli.host.failure.CommonError;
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

/** The life of a host, from Chrome starting it to the port closing or a caller ending it. */
final class HostProcess implements HostServer.Control {
  private static final Logger LOG = Logger.getLogger(HostProcess.class.getName());
  private static final Duration STOPPED_POLL = Duration.ofMillis(100);
  private static final Duration HOUSEKEEPING = Duration.ofSeconds(2);

  private enum Ending {
    DISCONNECTED,
    RESTART,
    STOP
  }

  private final Home home;
  private final Endpoints endpoints;
  private final Engine engine;
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();
  private final CompletableFuture<Engine.Profile> profile = new CompletableFuture<>();
  private final CompletableFuture<Endpoint> endpoint = new CompletableFuture<>();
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
    HostLog.start(home);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> LOG.log(Level.SEVERE, "Uncaught in " + thread.getName(), thrown));
    Endpoints endpoints = new Endpoints(home);
    try {
      endpoints.noteStarting();
      try (Engine engine = new Engine(new NativeTransport(System.in, port), home)) {
        new HostProcess(home, engine).serve(new Wiring(environment));
      }
      return 0;
    } catch (IOException | RuntimeException e) {
      Failure failure = Failure.from(e);
      LOG.severe("The host gave up: " + failure.message());
      // A browser that closed the port meanwhile is not a reason to show anybody later.
      endpoints.noteStartFailure(
          failure.is(CommonError.EXTENSION_NOT_CONNECTED)
              ? Optional.empty()
              : Optional.of(failure.message()));
      return 1;
    }
  }

  private void serve(Wiring wiring) throws IOException {
    Secrets secrets = Secrets.random();
    Shell shell = wiring.shell(engine, new HostVenue(home, () -> profile.join().id()));
    CompletableFuture<HostServer> ready =
        CompletableFuture.supplyAsync(() -> new HostServer(secrets, shell, this));
    profile.complete(engine.connect());
    String id = profile.join().id();
    var unused =
        engine.disconnected().whenComplete((done, error) -> ending.complete(Ending.DISCONNECTED));
    if (!waitWhileStopped(id)) {
      return;
    }
    HostServer server = ready.join();
    ProcessHandle self = ProcessHandle.current();
    endpoint.complete(
        new Endpoint(id, server.listen(), self.pid(), Endpoint.browserOf(self), secrets));
    endpoints.publish(endpoint.join());
    endpoints.noteStarted();
    LOG.info(
        "Serving profile "
            + id
            + " of "
            + profile.join().browser()
            + ", version "
            + Product.VERSION);
    Warmup.start(shell.grammar(), endpoint.join());
    serveUntilEnding();
    server.stopListening();
    end(ending.join());
  }

  /** The extension starts a new host as soon as one exits, so a stopped host is a silent one. */
  private boolean waitWhileStopped(String id) {
    long browser = Endpoint.browserOf(ProcessHandle.current());
    if (endpoints.isStopped(id, browser)) {
      LOG.info("Stopped until a command needs the browser");
      endpoints.noteStarted();
    }
    while (endpoints.isStopped(id, browser)) {
      if (Progress.unattended(STOPPED_POLL).happens(ending)) {
        return false;
      }
    }
    endpoints.forgetStop(id);
    return true;
  }

  private void serveUntilEnding() {
    IdleMemory memory = new IdleMemory();
    while (!Progress.unattended(HOUSEKEEPING).happens(ending)) {
      republishIfLost();
      memory.releaseIfIdle();
    }
  }

  /** Without its record, as after the state folder was deleted and made again, a host is lost. */
  private void republishIfLost() {
    if (Files.isDirectory(home.root())
        && !Files.exists(endpoints.file(endpoint.join().profile()))) {
      try {
        endpoints.publish(endpoint.join());
      } catch (Failure unwritable) {
        // Tried again at the next check.
      }
    }
  }

  private void end(Ending reason) {
    LOG.info("Ending: " + reason);
    if (reason == Ending.DISCONNECTED) {
      endpoints.withdraw(endpoint.join());
      return;
    }
    engine.endLeases();
    if (reason == Ending.STOP) {
      endpoints.markStopped(endpoint.join().profile());
    }
  }

  @Override
  public HostStatus status() {
    Runtime runtime = Runtime.getRuntime();
    return new HostStatus(
        profile.join().id(),
        Product.VERSION,
        profile.join().extensionVersion(),
        profile.join().browser(),
        endpoint.join().pid(),
        endpoint.join().browserPid(),
        endpoint.join().port(),
        Duration.ofNanos(System.nanoTime() - startedAt).toSeconds(),
        runtime.totalMemory() >> 20,
        Product.distribution().toString());
  }

  @Override
  public void restart() {
    ending.complete(Ending.RESTART);
  }

  @Override
  public void stop() {
    ending.complete(Ending.STOP);
  }
}
