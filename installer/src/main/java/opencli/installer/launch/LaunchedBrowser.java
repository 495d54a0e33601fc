package opencli.installer.launch;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import opencli.cli.hosts.Hosts;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.server.HostStatus;
import opencli.installer.install.InstallCommands;
import opencli.installer.install.Installation;
import opencli.installer.install.Registration;
import opencli.installer.machine.Machine;
import opencli.installer.machine.Platform;
import org.jspecify.annotations.Nullable;

/** Starts and stops the browser of one {@link BrowserFolder}. */
final class LaunchedBrowser {
  /** Time for a browser that is going to load the extension to do so. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Machine machine;
  private final BrowserFolder folder;

  /** What to start. */
  record Order(Path executable, boolean headless, List<String> switches, Optional<String> url) {}

  LaunchedBrowser(Machine machine, BrowserFolder folder) {
    this.machine = machine;
    this.folder = folder;
  }

  /** Returns the profile's id when its host answers. A running browser only opens the URL. */
  String start(Progress progress, Order order) {
    Optional<ProcessHandle> running = folder.process();
    if (running.isPresent() && order.url().isPresent()) {
      progress.step("handing the URL to the running browser");
      if (progress.await(spawn(order).onExit()).exitValue() != 0) {
        throw failedToStart();
      }
    }
    ProcessHandle browser = running.orElseGet(() -> startAnew(order));
    HostStatus host = awaitHost(progress.phase(PATIENCE), browser, order.headless());
    // The program may have been a script that stayed as the browser's parent.
    remember(order, ProcessHandle.of(host.browserPid()).orElse(browser), host.profile());
    return host.profile();
  }

  /** Asks it to quit, so that it saves its cookies. False if it was not running. */
  @CanIgnoreReturnValue
  boolean stop(Progress progress) {
    Optional<ProcessHandle> browser = folder.process();
    List<ProcessHandle> helpers = browser.stream().flatMap(ProcessHandle::descendants).toList();
    browser.ifPresent(this::askToQuit);
    progress.step("waiting for the browser to quit");
    return Attempt.repeat(
        progress,
        () ->
            folder.process().isPresent() || helpers.stream().anyMatch(LastRun::isRunning)
                ? Attempt.notYet(progress.timeout())
                : Attempt.done(browser.isPresent()));
  }

  /** Chrome takes SIGTERM for a system shutdown, and drops the cookies that it has yet to write. */
  private void askToQuit(ProcessHandle browser) {
    String pid = String.valueOf(browser.pid());
    try {
      new ProcessBuilder(
              machine.platform() == Platform.WINDOWS
                  ? List.of("taskkill", "/PID", pid)
                  : List.of("sh", "-c", "kill -INT $0", pid))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ProcessHandle startAnew(Order order) {
    new Installation(machine).add(Registration.of(machine, folder.userDataDir()), List.of());
    Home.writePrivate(folder.log(), new byte[0]);
    ProcessHandle browser = spawn(order).toHandle();
    remember(order, browser, folder.lastRun().map(LastRun::profile).orElse(null));
    return browser;
  }

  private void remember(Order order, ProcessHandle browser, @Nullable String profile) {
    folder.save(LastRun.of(order.executable().toString(), order.headless(), browser, profile));
  }

  private Process spawn(Order order) {
    List<String> command = new ArrayList<>();
    // A session of its own lets the browser outlive this terminal.
    machine.which("setsid").ifPresent(setsid -> command.add(setsid.toString()));
    command.add(order.executable().toString());
    command.add("--user-data-dir=" + folder.userDataDir());
    command.add("--load-extension=" + machine.extension());
    command.addAll(List.of("--no-first-run", "--no-default-browser-check"));
    command.addAll(order.headless() ? List.of("--headless", "--window-size=1280,900") : List.of());
    command.addAll(machine.isRoot() ? List.of("--no-sandbox") : List.of());
    command.addAll(order.switches());
    command.addAll(List.of("--", order.url().orElse("about:blank")));
    try {
      return new ProcessBuilder(command)
          .redirectErrorStream(true)
          .redirectOutput(Redirect.appendTo(folder.log().toFile()))
          .start();
    } catch (IOException e) {
      throw new Failure(LaunchError.LAUNCH_FAILED, String.valueOf(e.getMessage()));
    }
  }

  private HostStatus awaitHost(Progress progress, ProcessHandle browser, boolean headless) {
    Hosts hosts = new Hosts(machine.home());
    return Attempt.repeat(
        progress,
        () -> {
          if (!browser.isAlive()) {
            throw failedToStart();
          }
          Set<Long> family =
              browser.descendants().map(ProcessHandle::pid).collect(Collectors.toSet());
          return hosts.awaitLive().stream()
              .filter(host -> family.contains(host.pid()))
              .findFirst()
              .map(Attempt::done)
              .orElseGet(() -> Attempt.notYet(notLoaded(headless)));
        });
  }

  private Failure notLoaded(boolean headless) {
    String where =
        headless
            ? "Stop it, and launch it once without --headless. In its window: "
            : "In its window, once: ";
    return new Failure(
        LaunchError.EXTENSION_NOT_LOADED,
        "The browser is running, but the extension has not connected; Google Chrome does not load"
            + " one from the command line. "
            + where
            + InstallCommands.howToLoadExtension(machine));
  }

  private Failure failedToStart() {
    return new Failure(
        LaunchError.LAUNCH_FAILED, "The browser quit at once. Its output is in " + folder.log());
  }
}
