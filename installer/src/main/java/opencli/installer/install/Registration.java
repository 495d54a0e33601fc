package opencli.installer.install;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.failure.Hint;
import opencli.host.home.Product;
import opencli.installer.machine.Brand;
import opencli.installer.machine.Machine;
import opencli.installer.machine.Platform;
import org.jspecify.annotations.Nullable;

/**
 * One place where a browser looks for our host's manifest.
 *
 * @param browser absent for a user data folder, which any browser may use
 * @param registryKey on Windows, the key that leads to the manifest
 */
public record Registration(
    @Nullable String browser,
    @Nullable String userDataDir,
    String manifest,
    @Nullable String registryKey) {
  private static final String FILE = Product.NATIVE_HOST_NAME + ".json";

  /** Away from Linux, Brave reads Chrome's place; its own is written too, as versions differ. */
  static List<Registration> of(Machine machine, Brand brand) {
    return brand == Brand.BRAVE && machine.platform() != Platform.LINUX
        ? List.of(ownPlace(machine, brand), ownPlace(machine, Brand.CHROME))
        : List.of(ownPlace(machine, brand));
  }

  /** On Windows the registry serves every user data folder, of whichever browser. */
  public static List<Registration> of(Machine machine, Path userDataDir) {
    if (machine.platform() == Platform.WINDOWS) {
      return everyBrowser(machine);
    }
    Path folder = userDataDir.toAbsolutePath().normalize();
    return List.of(new Registration(null, folder.toString(), manifestIn(folder), null));
  }

  static List<Registration> everyBrowser(Machine machine) {
    return Stream.of(Brand.values()).map(brand -> ownPlace(machine, brand)).toList();
  }

  private static Registration ownPlace(Machine machine, Brand brand) {
    if (machine.platform() != Platform.WINDOWS) {
      return new Registration(brand.id(), null, manifestIn(brand.userDataFolder(machine)), null);
    }
    return new Registration(
        brand.id(),
        null,
        HostScript.path(machine).resolveSibling(brand.id() + ".json").toString(),
        brand.registryKey() + "\\NativeMessagingHosts\\" + Product.NATIVE_HOST_NAME);
  }

  private static String manifestIn(Path userDataDir) {
    return userDataDir.resolve("NativeMessagingHosts").resolve(FILE).toString();
  }

  /** False once the browser's user data folder has been deleted, which ends the registration. */
  public boolean hasFolder() {
    return Files.isDirectory(Path.of(manifest).resolve("../..").normalize());
  }

  public static String labels(List<Registration> places) {
    return places.stream().map(Registration::label).collect(Collectors.joining(", "));
  }

  public static String commandToMake(List<Registration> places) {
    List<String> words = new ArrayList<>(List.of("install"));
    for (Registration place : places) {
      words.addAll(List.of(place.browser != null ? "--browser" : "--user-data-dir", place.label()));
    }
    return Hint.opencli(words.toArray(String[]::new));
  }

  private String label() {
    return requireNonNull(browser != null ? browser : userDataDir);
  }
}
