package opencli.installer.machine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The supported browsers. Those that honour {@code --load-extension} come first. */
public enum Brand {
  CHROMIUM("chromium", "Chromium", "Chromium", "org.chromium.Chromium"),
  BRAVE(
      "BraveSoftware/Brave-Browser",
      "BraveSoftware/Brave-Browser",
      "BraveSoftware\\Brave-Browser",
      "com.brave.Browser"),
  EDGE("microsoft-edge", "Microsoft Edge", "Microsoft\\Edge", "com.microsoft.Edge"),
  CHROME("google-chrome", "Google/Chrome", "Google\\Chrome", "com.google.Chrome");

  private final String linuxFolder;
  private final String macFolder;
  private final String windowsKey;
  private final String flatpakId;

  Brand(String linuxFolder, String macFolder, String windowsKey, String flatpakId) {
    this.linuxFolder = linuxFolder;
    this.macFolder = macFolder;
    this.windowsKey = windowsKey;
    this.flatpakId = flatpakId;
  }

  public static String[] ids() {
    return Stream.of(values()).map(Brand::id).toArray(String[]::new);
  }

  public static Brand withId(String id) {
    return valueOf(id.toUpperCase(Locale.ROOT));
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The default user data folder on Linux and macOS. */
  public Path userDataFolder(Machine machine) {
    if (machine.platform() == Platform.MACOS) {
      return machine.userFolder().resolve("Library/Application Support").resolve(macFolder);
    }
    return machine
        .variable("CHROME_CONFIG_HOME")
        .or(() -> machine.variable("XDG_CONFIG_HOME"))
        .map(Path::of)
        .orElse(machine.userFolder().resolve(".config"))
        .resolve(linuxFolder);
  }

  public String registryKey() {
    return "HKCU\\Software\\" + windowsKey;
  }

  /** Names this browser's Snap or Flatpak, if the user has run one. Neither can start our host. */
  private Optional<String> confinedCopy(Machine machine) {
    if (Files.isDirectory(machine.userFolder().resolve("snap").resolve(id()))) {
      return Optional.of(id() + " (Snap)");
    }
    return Files.isDirectory(machine.userFolder().resolve(".var/app").resolve(flatpakId))
        ? Optional.of(id() + " (Flatpak)")
        : Optional.empty();
  }

  public static String unsupported(String confinedCopy) {
    return confinedCopy + " is not supported: its sandbox keeps it from starting the host.";
  }

  public static List<String> confinedCopies(Machine machine) {
    return Stream.of(values()).flatMap(brand -> brand.confinedCopy(machine).stream()).toList();
  }
}
