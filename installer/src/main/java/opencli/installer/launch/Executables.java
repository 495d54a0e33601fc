package opencli.installer.launch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.installer.machine.Brand;
import opencli.installer.machine.Machine;

/** Finds an installed browser. */
final class Executables {
  private Executables() {}

  /** The best of these brands that is installed outside a Snap. */
  static Path find(Machine machine, List<Brand> brands) {
    return brands.stream()
        .flatMap(brand -> candidates(machine, brand))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    LaunchError.BROWSER_NOT_FOUND,
                    "Found none of: "
                        + brands.stream().map(Brand::id).collect(Collectors.joining(", "))
                        + ". Snap and Flatpak browsers cannot be used. Install one, or name its"
                        + " program with --executable."));
  }

  /** A path, or a name on the {@code PATH}. */
  static Path named(Machine machine, String program) {
    return Optional.of(Path.of(program).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .or(() -> machine.which(program))
        .orElseThrow(
            () -> new Failure(LaunchError.BROWSER_NOT_FOUND, program + " is not a program."));
  }

  private static Stream<Path> candidates(Machine machine, Brand brand) {
    return switch (machine.platform()) {
      case LINUX ->
          linuxNames(brand).stream()
              .flatMap(name -> machine.which(name).stream())
              .filter(program -> !isSnap(program));
      case MACOS ->
          Stream.of(Path.of("/"), machine.userFolder())
              .map(
                  root ->
                      root.resolve(
                          "Applications/%1$s.app/Contents/MacOS/%1$s".formatted(macName(brand))));
      case WINDOWS ->
          Stream.of("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
              .flatMap(variable -> machine.variable(variable).stream())
              .map(root -> Path.of(root, windowsPath(brand)));
    };
  }

  /** Ubuntu's {@code chromium-browser} only starts the Snap. */
  private static boolean isSnap(Path program) {
    return program.startsWith("/snap")
        || (program.equals(Path.of("/usr/bin/chromium-browser"))
            && Files.exists(Path.of("/snap/bin/chromium")));
  }

  private static List<String> linuxNames(Brand brand) {
    return switch (brand) {
      case CHROMIUM -> List.of("chromium", "chromium-browser");
      case BRAVE -> List.of("brave-browser", "brave");
      case EDGE -> List.of("microsoft-edge", "microsoft-edge-stable");
      case CHROME -> List.of("google-chrome", "google-chrome-stable");
    };
  }

  private static String macName(Brand brand) {
    return switch (brand) {
      case CHROMIUM -> "Chromium";
      case BRAVE -> "Brave Browser";
      case EDGE -> "Microsoft Edge";
      case CHROME -> "Google Chrome";
    };
  }

  private static String windowsPath(Brand brand) {
    return switch (brand) {
      case CHROMIUM -> "Chromium/Application/chrome.exe";
      case BRAVE -> "BraveSoftware/Brave-Browser/Application/brave.exe";
      case EDGE -> "Microsoft/Edge/Application/msedge.exe";
      case CHROME -> "Google/Chrome/Application/chrome.exe";
    };
  }
}
