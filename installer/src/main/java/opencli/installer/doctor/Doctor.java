package opencli.installer.doctor;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import opencli.cli.hosts.Hosts;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.home.Product;
import opencli.host.json.Fields;
import opencli.host.profile.ProfileNames;
import opencli.host.progress.Progress;
import opencli.host.server.HostLog;
import opencli.host.server.HostStatus;
import opencli.installer.install.InstallCommands;
import opencli.installer.machine.Brand;
import opencli.installer.machine.Machine;

/** {@code doctor}: every link in the order in which a browser needs them. */
public final class Doctor {
  private static final String HOST = "host";

  private final Machine machine;

  private Doctor(Machine machine) {
    this.machine = machine;
  }

  public static Command command(Machine machine) {
    return Command.named("doctor", Scope.CLIENT, Access.MANAGE)
        .summary("Check each link from here to the browser. Exits with 1 unless all is well.")
        .example("doctor --json")
        .timeout(Duration.ofSeconds(20))
        .runs(new Doctor(machine)::report);
  }

  private Reply report(Call call) {
    List<Check> checks =
        machine
            .variable("OPENCLI_ENDPOINT")
            .map(remote -> List.of(RoundTrip.run(machine, call.progress(), null, remote)))
            .orElseGet(() -> localChecks(call.progress()));
    boolean well = checks.stream().allMatch(Check::ok);
    Path log = HostLog.file(machine.home());
    List<String> lines = new ArrayList<>(List.of("opencli " + Product.VERSION));
    checks.forEach(check -> lines.add(check.toText()));
    lines.add(well ? "Everything looks good!" : "Mend the first failure first. The log is " + log);
    Reply reply =
        Reply.text(
            String.join("\n", lines),
            Fields.of("ok", well)
                .and("version", Product.VERSION)
                .and("checks", checks)
                .and("log", log.toString()));
    return well ? reply : reply.failed();
  }

  private List<Check> localChecks(Progress progress) {
    List<Check> checks = new ArrayList<>(InstallChecks.run(machine));
    Hosts hosts = new Hosts(machine.home());
    List<HostStatus> live = hosts.awaitLive();
    if (live.isEmpty()) {
      checks.add(noHost(hosts.diagnose()));
    }
    ProfileNames names = ProfileNames.load(machine.home());
    for (HostStatus host : live) {
      String profile = "profile " + names.aliasOf(host.profile()).orElse(host.profile());
      checks.add(host(host, profile));
      String label = "version " + host.extensionVersion() + " in " + profile;
      checks.add(RoundTrip.run(machine, progress, host.profile(), label));
    }
    return checks;
  }

  private Check noHost(Failure diagnosis) {
    String confined =
        Brand.confinedCopies(machine).stream()
            .map(copy -> " " + Brand.unsupported(copy))
            .collect(Collectors.joining());
    return Check.failed(
        HOST,
        diagnosis.message() + confined,
        "If the browser is running, it may lack the extension. "
            + InstallCommands.howToLoadExtension(machine)
            + "\n  One that was started with --user-data-dir needs `opencli install` with the same.");
  }

  private static Check host(HostStatus host, String profile) {
    return host.version().equals(Product.VERSION)
        ? Check.passed(HOST, "%s, %s, process %d".formatted(profile, host.browser(), host.pid()))
        : Check.failed(
            HOST,
            "%s still runs version %s.".formatted(profile, host.version()),
            "Reload opencli at chrome://extensions, or restart the browser.");
  }
}
