package opencli.installer.e2e.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.cli.hosts.Hosts;
import opencli.host.home.Home;
import opencli.host.home.Product;
import opencli.host.server.HostStatus;

/** A browser with the extension installed, and what its owner does there by hand. */
public final class Owner implements AutoCloseable {
  public static final String EXTENSION = "chrome-extension://" + Product.EXTENSION_ID + "/";

  private final Scratch scratch = new Scratch();
  private final BrowserSetup setup;
  private final Terminal terminal;
  private final Optional<VirtualDisplay> display;
  private Chromium chromium;
  private OwnerTab firstTab;
  private String profile;

  public Owner(BrowserSetup setup) {
    this.setup = setup;
    terminal = setup.user.orElseGet(() -> Terminal.of(setup.distribution, scratch.path()));
    display = setup.virtualDisplay ? Optional.of(new VirtualDisplay(terminal)) : Optional.empty();
    try {
      terminal.ok("install", "--user-data-dir", profileFolder().toString());
      start();
    } catch (AssertionError | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** This user's {@code opencli}. */
  public Terminal terminal() {
    return terminal;
  }

  /** The id that {@code --profile} takes. */
  public String profile() {
    return profile;
  }

  public Path profileFolder() {
    return scratch.path().resolve("profile");
  }

  public Path downloadFolder() {
    return scratch.path().resolve("Downloads");
  }

  /** The value of {@code DISPLAY} for a headful browser. */
  public String display() {
    return display.orElseThrow().name();
  }

  /** Opens a tab in front and waits until it has loaded. */
  @CanIgnoreReturnValue
  public OwnerTab open(String url) {
    return loaded(create(url), url);
  }

  /** For a page that never finishes loading, or shows a dialog while it does. */
  @CanIgnoreReturnValue
  public OwnerTab openWithoutWaiting(String url) {
    return create(url);
  }

  /** Opens one of our extension's pages, such as {@code popup.html}, as a tab. */
  @CanIgnoreReturnValue
  public OwnerTab openExtensionPage(String page) {
    return open(EXTENSION + page);
  }

  /** Puts a blank tab in front, so that the test's tabs are in the background. */
  @CanIgnoreReturnValue
  public OwnerTab lookAway() {
    firstTab.activate();
    return firstTab;
  }

  /** Every tab, the blank first one included. */
  public List<OwnerTab> tabs() {
    return chromium
        .targets("page")
        .map(target -> new OwnerTab(this, target.path("targetId").asText()))
        .toList();
  }

  /** Waits for a tab, such as a pop-up, whose URL has this text. */
  public OwnerTab tabAt(String partOfUrl) {
    Supplier<Stream<OwnerTab>> found =
        () -> tabs().stream().filter(tab -> tab.url().contains(partOfUrl));
    Eventually.holds("a tab at " + partOfUrl, () -> found.get().findAny().isPresent());
    return found.get().findFirst().orElseThrow();
  }

  /** Evaluates in our service worker, where {@code chrome.*} can discard a tab or read a badge. */
  @CanIgnoreReturnValue
  public JsonNode inExtension(String expression) {
    Eventually.holds("the extension is running", () -> worker().isPresent());
    return chromium.evaluate(worker().orElseThrow(), expression);
  }

  /** A browser-wide DevTools call, such as {@code Storage.getCookies}. */
  @CanIgnoreReturnValue
  public JsonNode cdp(String method, Map<String, Object> params) {
    return chromium.send(method, params);
  }

  /** Starts the browser on its profile and waits until its host answers. */
  public void start() {
    Map<String, String> variables = new HashMap<>(terminal.variables());
    display.ifPresent(screen -> variables.put("DISPLAY", screen.name()));
    Hosts hosts = new Hosts(Home.of(terminal.variables()));
    Set<Long> others =
        hosts.live().stream().map(HostStatus::browserPid).collect(Collectors.toSet());
    chromium = new Chromium(setup.options(profileFolder(), downloadFolder()), variables);
    firstTab = new OwnerTab(this, chromium.driver().getWindowHandle());
    Supplier<Optional<HostStatus>> own =
        () -> hosts.live().stream().filter(host -> !others.contains(host.browserPid())).findFirst();
    Eventually.passes(() -> assertThat(own.get()).as(() -> hosts.diagnose().message()).isPresent());
    profile = own.get().orElseThrow().profile();
  }

  /** Quits the browser and keeps its profile. */
  public void quit() {
    if (chromium != null) {
      chromium.close();
      chromium = null;
    }
  }

  public void restart() {
    quit();
    start();
  }

  @Override
  public void close() {
    quit();
    display.ifPresent(VirtualDisplay::close);
    scratch.close();
  }

  Chromium chromium() {
    return chromium;
  }

  /** Leaves the shared browser as the next test expects it. */
  void tidy() {
    Eventually.passes(
        () -> {
          tabs().stream().filter(tab -> !tab.equals(firstTab)).forEach(OwnerTab::close);
          assertThat(tabs()).containsExactly(firstTab);
        });
    cdp("Storage.clearCookies", Map.of());
  }

  private Optional<String> worker() {
    return chromium
        .targets("service_worker")
        .filter(target -> target.path("url").asText().startsWith(EXTENSION))
        .map(target -> target.path("targetId").asText())
        .findFirst();
  }

  private OwnerTab create(String url) {
    Map<String, Object> params = Map.of("url", url);
    return new OwnerTab(this, cdp("Target.createTarget", params).path("targetId").asText());
  }

  private static OwnerTab loaded(OwnerTab tab, String url) {
    String arrived = url.equals("about:blank") ? "true" : "location.href !== 'about:blank'";
    Eventually.holds(
        url + " has loaded",
        () -> tab.eval(arrived + " && document.readyState === 'complete'").asBoolean());
    return tab;
  }
}
