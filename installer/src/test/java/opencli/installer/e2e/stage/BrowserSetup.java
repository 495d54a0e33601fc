package opencli.installer.e2e.stage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.home.Product;
import org.openqa.selenium.UnexpectedAlertBehaviour;
import org.openqa.selenium.chrome.ChromeOptions;

/** How a browser differs from the shared one, which is headless and has only our extension. */
public final class BrowserSetup {
  /** Chromedriver's defaults that would hide how a person's browser behaves. */
  private static final List<String> UNREALISTIC =
      List.of(
          "disable-background-timer-throttling",
          "disable-backgrounding-occluded-windows",
          "disable-popup-blocking",
          "disable-hang-monitor",
          "disable-prompt-on-repost",
          "enable-automation");

  boolean virtualDisplay;
  private boolean windows;
  Path distribution = Terminal.DISTRIBUTION;
  Optional<Terminal> user = Optional.empty();
  private final List<Path> extensions = new ArrayList<>();
  private final List<String> switches = new ArrayList<>();
  private final Map<String, Object> preferences = new HashMap<>();

  /** Real windows on a virtual display, which can be minimized and show the debugging bar. */
  @CanIgnoreReturnValue
  public BrowserSetup headful() {
    virtualDisplay = true;
    return onScreen();
  }

  /** Real windows on the display of whoever runs this. */
  @CanIgnoreReturnValue
  public BrowserSetup onScreen() {
    windows = true;
    return this;
  }

  /** As when the extension came from a store. */
  @CanIgnoreReturnValue
  public BrowserSetup withoutFileAccess() {
    return preference("extensions.settings." + Product.EXTENSION_ID + ".newAllowFileAccess", false);
  }

  /** Another unpacked extension. */
  @CanIgnoreReturnValue
  public BrowserSetup extension(Path folder) {
    extensions.add(folder.toAbsolutePath());
    return this;
  }

  /** A second profile of the user whose terminal this is. */
  @CanIgnoreReturnValue
  public BrowserSetup sameUserAs(Terminal terminal) {
    user = Optional.of(terminal);
    return this;
  }

  @CanIgnoreReturnValue
  public BrowserSetup distribution(Path folder) {
    distribution = folder;
    return this;
  }

  @CanIgnoreReturnValue
  public BrowserSetup switches(String... more) {
    switches.addAll(List.of(more));
    return this;
  }

  @CanIgnoreReturnValue
  public BrowserSetup preference(String name, Object value) {
    preferences.put(name, value);
    return this;
  }

  ChromeOptions options(Path profile, Path downloads) {
    String loaded =
        Stream.concat(Stream.of(distribution.resolve("extension")), extensions.stream())
            .map(Path::toString)
            .collect(Collectors.joining(","));
    Map<String, Object> allPreferences = new HashMap<>(preferences);
    allPreferences.putIfAbsent("download.default_directory", downloads.toString());
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.find("chromium").toFile())
            .addArguments("--user-data-dir=" + profile, "--load-extension=" + loaded)
            .addArguments("--window-size=1280,900", "--disable-gpu", "--disable-quic")
            .addArguments("--disable-background-networking", "--disable-component-update")
            .addArguments(windows ? List.of() : List.of("--headless"))
            .addArguments(Programs.isRoot() ? List.of("--no-sandbox") : List.of())
            .addArguments(switches)
            .setExperimentalOption("excludeSwitches", UNREALISTIC)
            .setExperimentalOption("enableExtensionTargets", true)
            .setExperimentalOption("prefs", allPreferences);
    options.setUnhandledPromptBehaviour(UnexpectedAlertBehaviour.IGNORE);
    return options;
  }
}
