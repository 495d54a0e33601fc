package opencli.cli.client;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.cli.Shell;
import opencli.cli.Venue;
import opencli.cli.hosts.Address;
import opencli.cli.hosts.HostLink;
import opencli.cli.hosts.Hosts;
import opencli.cli.hosts.Patience;
import opencli.host.command.Caller;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Endpoints;
import opencli.host.server.HostLog;
import opencli.host.server.Outcome;
import opencli.host.server.ServerError;

/** Gets a command line to the host that should run it, and runs it here if no host should. */
public final class Client implements Venue {
  /** As a shell reports a process that SIGPIPE ended. */
  private static final int BROKEN_PIPE = 141;

  /** Makes the grammar and the commands, which takes many times as long as asking a host. */
  public interface LocalShell {
    Shell load(Venue venue);
  }

  private final Map<String, String> environment;
  private final List<String> words;
  private final Home home;
  private final ProcessTerminal terminal;
  private final long startedAt = System.nanoTime();

  public Client(Map<String, String> environment, List<String> words) {
    this.environment = environment;
    this.words = words;
    this.home = Home.of(environment);
    this.terminal = new ProcessTerminal(environment);
  }

  /** Returns the exit status. */
  public int run(LocalShell local) {
    try {
      if (offer(Map.of()) instanceof Outcome.Exit exit) {
        return exit.status();
      }
      HostLog.start(home);
      return ((Outcome.Exit) local.load(this).run(words, terminal)).status();
    } catch (Failure failure) {
      return Shell.report(failure, terminal).status();
    } catch (ProcessTerminal.OutputClosed closed) {
      if (!"Broken pipe".equals(closed.getMessage())) {
        terminal.err("opencli: cannot write the output: " + closed.getMessage() + "\n");
      }
      return BROKEN_PIPE;
    }
  }

  /** A command whose host went away is never sent again, since it may have been run. */
  public static Failure resultUnknown() {
    return new Failure(
            ServerError.COMMAND_RESULT_UNKNOWN,
            "The host ended before it replied. The command was not sent again: look before repeating it.")
        .with("effect", "unknown");
  }

  /** Through a tunnel, what needs no browser is still about the other machine. */
  public static boolean runsWithoutHost(Command command, Map<String, String> environment) {
    return command.scope() == Command.Scope.CLIENT
        || (command.scope() == Command.Scope.ANYWHERE && !Address.isTunnelled(environment));
  }

  @Override
  public Optional<Outcome> divert(Invocation invocation, Caller caller) {
    Command command = invocation.command();
    if (runsWithoutHost(command, environment)) {
      return Optional.empty();
    }
    command.check(invocation.args());
    if (Address.isTunnelled(environment)) {
      throw Address.ofTunnel(environment).unreachable();
    }
    Hosts hosts = new Hosts(home);
    Patience patience = Patience.of(caller::variable).since(startedAt);
    Optional<Outcome> ran =
        hosts.await(
            invocation
                .args()
                .find(Command.TIMEOUT)
                .map(Duration::ofMillis)
                .map(limit -> patience.atMost(limit.minus(waited(caller))))
                .orElse(patience),
            () ->
                Optional.of(offer(Map.of(Caller.WAITED, String.valueOf(waited(caller).toMillis()))))
                    .filter(Outcome.Exit.class::isInstance));
    return Optional.of(ran.orElseThrow(hosts::diagnose));
  }

  private Duration waited(Caller caller) {
    return caller.waited().plusNanos(System.nanoTime() - startedAt);
  }

  /** Asks any host, since each knows which one a command line means. */
  private Outcome offer(Map<String, String> overrides) {
    if (Address.isTunnelled(environment)) {
      return offer(Address.ofTunnel(environment), overrides).orElse(new Outcome.HandBack());
    }
    Endpoints endpoints = new Endpoints(home);
    for (Endpoint endpoint : endpoints.published()) {
      Optional<Outcome> outcome = offer(Address.of(endpoint), overrides);
      if (outcome.isPresent()) {
        return outcome.get() instanceof Outcome.Redirect redirect
            ? Endpoint.read(endpoints.file(redirect.profile()))
                .flatMap(other -> offer(Address.of(other), overrides))
                .orElse(redirect)
            : outcome.get();
      }
    }
    return new Outcome.HandBack();
  }

  private Optional<Outcome> offer(Address address, Map<String, String> overrides) {
    Optional<HostLink> link = HostLink.open(address);
    return link.isEmpty()
        ? Optional.empty()
        : Optional.of(new Conversation(link.get(), terminal, words).hold(address, overrides));
  }
}
