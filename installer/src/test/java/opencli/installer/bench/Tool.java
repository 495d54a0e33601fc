package opencli.installer.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.cli.hosts.Hosts;
import opencli.host.home.Home;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.Owner;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Programs;
import opencli.installer.e2e.stage.Terminal;

/**
 * A browser CLI in a Chromium of its own, spoken to in one vocabulary.
 *
 * @param verbs its words for ours, where they differ
 * @param ref finds a ref in its snapshot
 */
record Tool(
    String name,
    Owner owner,
    Terminal session,
    Map<String, String> verbs,
    Pattern ref,
    String refPrefix)
    implements AutoCloseable {
  private static final List<String> PEERS =
      List.of("agent-browser@0.41.2", "@playwright/cli@0.1.22");
  private static final Path PEER_FOLDER = Path.of("target/peers").toAbsolutePath();

  static Tool ours() {
    Owner owner = new Owner(new BrowserSetup());
    return new Tool(
        "opencli",
        owner,
        owner.terminal().prefixed("browser", "bench"),
        Map.of("take", "bind", "release", "unbind", "text", "get text", "full", "state --full"),
        Pattern.compile("\\[(\\d+)]"),
        "");
  }

  static Tool agentBrowser() {
    Owner owner = new Owner(new BrowserSetup());
    String platform =
        (System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux")
            + (System.getProperty("os.arch").equals("aarch64") ? "-arm64" : "-x64");
    Path program = installed("agent-browser/bin/agent-browser-" + platform);
    program.toFile().setExecutable(true);
    return new Tool(
        "agent-browser",
        owner,
        owner.terminal().program(program.toString(), "--session", "bench", "--cdp", port(owner)),
        Map.of(
            "take",
            "get url",
            "release",
            "close",
            "text",
            "get text",
            "state",
            "snapshot",
            "full",
            "snapshot"),
        Pattern.compile("ref=(e\\d+)"),
        "@");
  }

  static Tool playwright() {
    Owner owner = new Owner(new BrowserSetup());
    return new Tool(
        "Playwright CLI",
        owner,
        owner
            .terminal()
            .program(installed(".bin/playwright-cli").toString(), "-s=bench")
            .withVariable("NO_UPDATE_NOTIFIER", "1"),
        Map.of(
            "take",
            "attach --cdp=http://127.0.0.1:" + port(owner),
            "release",
            "detach",
            "text",
            "eval e=>e.innerText",
            "state",
            "snapshot",
            "full",
            "snapshot",
            "screenshot",
            "screenshot --filename"),
        Pattern.compile("ref=(\\w+)"),
        "");
  }

  /** Makes this the browser's only tab, and takes it over. */
  @CanIgnoreReturnValue
  OwnerTab show(String url) {
    List<OwnerTab> others = owner.tabs();
    OwnerTab tab = owner.open(url);
    others.forEach(OwnerTab::close);
    run("take");
    return tab;
  }

  @CanIgnoreReturnValue
  String run(String verb, String... args) {
    return Timing.run(
        session,
        Stream.concat(Arrays.stream(verbs.getOrDefault(verb, verb).split(" ")), Arrays.stream(args))
            .toArray(String[]::new));
  }

  String refOf(String state, String control) {
    return state
        .lines()
        .filter(line -> line.contains('"' + control + '"'))
        .map(
            line -> {
              // Ours precedes the name and the peers' follows it.
              int at = line.indexOf('"' + control + '"');
              return ref.matcher(line.substring(0, at))
                  .results()
                  .reduce((first, last) -> last)
                  .or(() -> ref.matcher(line.substring(at)).results().findFirst());
            })
        .flatMap(Optional::stream)
        .map(match -> refPrefix + match.group(1))
        .findFirst()
        .orElseThrow();
  }

  ProcessHandle host() {
    return ProcessHandle.of(new Hosts(Home.of(owner.terminal().variables())).live().get(0).pid())
        .orElseThrow();
  }

  /** A figure from the status that Linux keeps for the host's process. */
  long hostMegabytes(String key) {
    return Io.get(() -> Files.readAllLines(Path.of("/proc/" + host().pid() + "/status"))).stream()
        .filter(line -> line.startsWith(key))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }

  @Override
  public void close() {
    owner.close();
  }

  private static Path installed(String file) {
    Path path = PEER_FOLDER.resolve("node_modules/" + file);
    if (!Files.exists(path)) {
      System.err.println("Installing with npm: " + String.join(" ", PEERS));
      Timing.run(
          Programs.inJsFolder(
              "npm", "install", "--ignore-scripts", "--prefix", PEER_FOLDER.toString()),
          PEERS.toArray(String[]::new));
    }
    return path;
  }

  private static String port(Owner owner) {
    return Io.get(() -> Files.readAllLines(owner.profileFolder().resolve("DevToolsActivePort")))
        .get(0);
  }
}
