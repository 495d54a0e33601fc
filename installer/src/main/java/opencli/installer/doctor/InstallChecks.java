package opencli.installer.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import opencli.host.failure.Hint;
import opencli.installer.install.HostScript;
import opencli.installer.install.Installation;
import opencli.installer.install.Receipt;
import opencli.installer.install.Registration;
import opencli.installer.machine.Machine;

/** Whether a browser that asked for the host now would get one. */
final class InstallChecks {
  private static final String REGISTRATION = "registration";

  private InstallChecks() {}

  static List<Check> run(Machine machine) {
    Receipt receipt = Receipt.read(machine).orElse(null);
    List<Registration> places =
        receipt == null
            ? List.of()
            : receipt.registrations().stream().filter(Registration::hasFolder).toList();
    if (receipt == null || places.isEmpty()) {
      String detail = "No browser has been told how to start the host.";
      return List.of(Check.curedBy(REGISTRATION, detail, Hint.opencli("install")));
    }
    // Any install rewrites the script that they all share.
    String reinstall = Registration.commandToMake(places.subList(0, 1));
    return List.of(
        registrations(machine, places),
        script(machine, receipt, reinstall),
        java(Path.of(receipt.java()), reinstall));
  }

  private static Check registrations(Machine machine, List<Registration> places) {
    Installation installation = new Installation(machine);
    List<Registration> broken =
        places.stream().filter(place -> !installation.leadsHere(place)).toList();
    return broken.isEmpty()
        ? Check.passed(REGISTRATION, Registration.labels(places))
        : Check.curedBy(
            REGISTRATION,
            "The host's manifest is missing, damaged or leads elsewhere for "
                + Registration.labels(broken)
                + ".",
            Registration.commandToMake(broken));
  }

  private static Check script(Machine machine, Receipt receipt, String reinstall) {
    Path script = HostScript.path(machine);
    if (!Files.isExecutable(script)) {
      return Check.curedBy("script", script + " is missing or may not be run.", reinstall);
    }
    return Path.of(receipt.distribution()).equals(machine.distribution())
        ? Check.passed("script", script.toString())
        : Check.curedBy(
            "script",
            "Browsers start the opencli in %s, but this one is in %s."
                .formatted(receipt.distribution(), machine.distribution()),
            reinstall);
  }

  private static Check java(Path java, String reinstall) {
    return Files.isExecutable(java)
        ? Check.passed("java", java.toString())
        : Check.curedBy(
            "java",
            java
                + " has been moved or removed. The host depends on the browser's PATH to find another.",
            reinstall);
  }
}
