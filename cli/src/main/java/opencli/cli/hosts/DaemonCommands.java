package opencli.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static opencli.host.command.Command.Access.MANAGE;
import static opencli.host.command.Command.Scope.ANYWHERE;
import static opencli.host.command.Command.Scope.CLIENT;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.profile.ProfileChoice;
import opencli.host.profile.ProfileNames;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.server.HostStatus;
import opencli.host.server.ServerError;

/** The host's process, under OpenCLI's name for it. Without --profile these cover every host. */
public final class DaemonCommands {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Param<String> FILE = Param.positional("file", "Where to write the token.");

  private final Home home;
  private final Hosts hosts;
  private final Endpoints endpoints;

  public DaemonCommands(Home home) {
    this.home = home;
    this.hosts = new Hosts(home);
    this.endpoints = new Endpoints(home);
  }

  public List<Command> all() {
    return List.of(
        Command.named("daemon status", ANYWHERE, MANAGE)
            .summary("Show the host of each connected profile.")
            .runs(this::status),
        Command.named("daemon restart", CLIENT, MANAGE)
            .summary("End every session and start the host afresh.")
            .timeout(TIMEOUT)
            .runs(this::restart),
        Command.named("daemon stop", CLIENT, MANAGE)
            .summary("End every session and stop the host until a command needs it.")
            .timeout(TIMEOUT)
            .runs(this::stop),
        Command.named("daemon token", CLIENT, MANAGE)
            .summary("Write the host's token to a private file, for a caller on another machine.")
            .example("daemon token opencli.token")
            .params(FILE)
            .runs(this::token));
  }

  private Reply status(Call call) {
    List<HostStatus> live =
        hosts.live().stream().filter(host -> isMeant(call, host.profile())).toList();
    String text = live.stream().map(DaemonCommands::describe).collect(Collectors.joining("\n"));
    return Reply.text(
        live.isEmpty() ? "Daemon: not running" : text,
        Fields.of("running", !live.isEmpty()).and("hosts", live));
  }

  private static String describe(HostStatus host) {
    return """
        Daemon: running (PID %s)
        Version: v%s
        Uptime: %ss
        Extension: connected (v%s)
        Profiles: %s v%4$s
        Memory: %s MB
        Port: %s
        """
        .formatted(
            host.pid(),
            host.version(),
            host.uptimeSeconds(),
            host.extensionVersion(),
            host.profile(),
            host.memoryMb(),
            host.port());
  }

  private Reply stop(Call call) {
    List<Endpoint> running = meant(call, endpoints.published());
    running.forEach(endpoint -> end(call, endpoint.profile(), "/stop"));
    return Reply.text(
        running.isEmpty() ? "Daemon is not running." : "Daemon stopped.",
        Fields.of("stopped", running.stream().map(Endpoint::profile).toList()));
  }

  private Reply restart(Call call) {
    List<Endpoint> running = meant(call, endpoints.published());
    running.forEach(endpoint -> end(call, endpoint.profile(), "/restart"));
    List<HostStatus> started =
        hosts
            .await(Patience.of(call.caller()::variable), () -> allAnswering(call))
            .orElseThrow(hosts::diagnose);
    String verb = running.isEmpty() ? "started" : "restarted";
    return Reply.text(
        started.stream()
            .map(
                host ->
                    "Daemon " + verb + " on port " + host.port() + " (v" + host.version() + ").")
            .collect(Collectors.joining("\n")),
        Fields.of("running", true).and("hosts", started));
  }

  private Optional<List<HostStatus>> allAnswering(Call call) {
    List<Endpoint> expected = meant(call, endpoints.expected());
    List<HostStatus> live = expected.stream().flatMap(each -> hosts.status(each).stream()).toList();
    return Optional.of(live).filter(all -> !all.isEmpty() && all.size() == expected.size());
  }

  /** Only a host can end the leases, so one that hangs is killed and its successor is asked. */
  private void end(Call call, String profile, String path) {
    Progress progress = call.progress();
    Endpoint ended =
        Attempt.repeat(
            progress,
            () -> {
              Optional<Endpoint> endpoint = Endpoint.read(endpoints.file(profile));
              if (endpoint.flatMap(each -> hosts.request(each, path, new Fields())).isPresent()) {
                return Attempt.done(endpoint.get());
              }
              endpoint.flatMap(DaemonCommands::process).ifPresent(ProcessHandle::destroyForcibly);
              return Attempt.notYet(hosts.diagnose());
            });
    progress.step("waiting for the host to exit");
    Attempt.repeat(
        progress,
        () -> process(ended).isEmpty() ? Attempt.done(true) : Attempt.notYet(progress.timeout()));
  }

  /** The host's process, and not another that has since been given its id. */
  private static Optional<ProcessHandle> process(Endpoint endpoint) {
    return ProcessHandle.of(endpoint.pid())
        .filter(
            process ->
                process.info().command().orElse("").matches(".*java(\\.exe)?( \\(deleted\\))?"))
        .filter(process -> Endpoint.browserOf(process) == endpoint.browserPid());
  }

  private Reply token(Call call) {
    Optional<String> asked = call.caller().variable(ProfileChoice.VARIABLE);
    Endpoint endpoint =
        hosts
            .await(
                Patience.of(call.caller()::variable),
                () ->
                    hosts
                        .choose(asked, "daemon token")
                        .filter(host -> HostLink.isHost(Address.of(host))))
            .orElseThrow(hosts::diagnose);
    byte[] token = (endpoint.secrets().token() + "\n").getBytes(UTF_8);
    String path = call.caller().files().write(call.progress(), call.get(FILE), token);
    return Reply.json(
        Fields.of("path", path).and("port", endpoint.port()).and("profile", endpoint.profile()));
  }

  private List<Endpoint> meant(Call call, List<Endpoint> all) {
    if (call.caller().variable("OPENCLI_ENDPOINT").isPresent()) {
      throw new Failure(ServerError.CLIENT_ONLY, "Run this on the machine that has the browser.");
    }
    return all.stream()
        .filter(endpoint -> endpoint.isBrowserRunning() && isMeant(call, endpoint.profile()))
        .toList();
  }

  private boolean isMeant(Call call, String profile) {
    return call.caller()
        .variable(ProfileChoice.VARIABLE)
        .map(name -> ProfileNames.load(home).resolve(name).equals(profile))
        .orElse(true);
  }
}
