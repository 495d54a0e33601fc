package opencli.installer.launch;

import com.fasterxml.jackson.databind.JsonNode;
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
import opencli.host.failure.CommonError;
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

  private static final String LOAD_MILLIS = "3000";
  private static final String BLANK = "about:blank";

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
    ProcessHandle browser = running.orElseGet(() -> startAnew(order));
    HostStatus host = awaitHost(progress.phase(PATIENCE), browser, order.headless());
    // The program may have been a script that stayed as the browser's parent.
    remember(order, ProcessHandle.of(host.browserPid()).orElse(browser), host.profile());
    // Not on the command line: Chrome can lose a page that starts to load while the extension does.
    order.url().ifPresent(url -> show(host, url, running.isPresent()));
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

  /** Through a session that binds the tab, so that it stays open afterwards. */
  private void show(HostStatus host, String url, boolean inNewTab) {
    Hosts hosts = new Hosts(machine.home());
    String session = "launch-" + ProcessHandle.current().pid();
    try {
      JsonNode tab =
          inNewTab
              ? hosts.run(host, "browser", session, "tab", "new")
              : hosts
                  .run(host, "tabs")
                  .valueStream()
                  .filter(each -> each.path("url").asText().equals(BLANK))
                  .findFirst()
                  .orElseGet(() -> hosts.run(host, "browser", session, "tab", "new"));
      hosts.run(
          host,
          "browser",
          session,
          "bind",
          "--tab",
          tab.path("page").asText(),
          "--window",
          "foreground");
      hosts.run(host, "browser", session, "open", "--timeout", LOAD_MILLIS, "--", url);
    } catch (Failure failure) {
      // A slow page goes on loading by itself.
      if (failure.detail("cause").filter(CommonError.TIMEOUT.code()::equals).isEmpty()) {
        throw failure;
      }
    } finally {
      hosts.run(host, "browser", session, "unbind");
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
    command.addAll(List.of(BLANK));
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
