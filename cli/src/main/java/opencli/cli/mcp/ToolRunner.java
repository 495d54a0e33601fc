package opencli.cli.mcp;

import io.modelcontextprotocol.spec.McpSchema;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import opencli.cli.Shell;
import opencli.cli.client.Client;
import opencli.cli.grammar.Line;
import opencli.cli.hosts.Address;
import opencli.cli.hosts.Hosts;
import opencli.cli.hosts.Patience;
import opencli.host.command.Command;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.profile.ProfileChoice;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Progress;
import opencli.host.server.Surroundings;
import org.jspecify.annotations.Nullable;

/** Runs a tool's command where it belongs, and connects to hosts as they come and go. */
final class ToolRunner {
  private final Shell local;
  private final Surroundings surroundings;
  private final Hosts hosts;
  private final Map<Address, HostSocket> sockets = new HashMap<>();
  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  ToolRunner(Shell local, Surroundings surroundings, Home home) {
    this.local = local;
    this.surroundings = surroundings;
    this.hosts = new Hosts(home);
  }

  McpSchema.CallToolResult run(
      Tool tool,
      @Nullable Map<String, Object> arguments,
      Cancellation cancellation,
      Consumer<String> progress) {
    try {
      ToolCall call =
          new ToolCall(tool, ToolInput.read(tool, arguments), surroundings, cancellation, progress);
      if (!(local.grammar().parse(call.input().words()) instanceof Line.Run run)) {
        return call.result(local.answer(call.input().words(), call, call), false);
      }
      Command command = run.invocation().command();
      tool.admit(command);
      command.check(run.invocation().args());
      Reply reply =
          Client.runsWithoutHost(command, surroundings.variables())
              ? local.answer(call.input().words(), call, call)
              : connect(run, cancellation).run(call);
      return call.result(reply, command.name().equals("screenshot"));
    } catch (RuntimeException e) {
      return ToolCall.refused(Failure.from(e));
    }
  }

  private HostSocket connect(Line.Run run, Cancellation cancellation) {
    if (Address.isTunnelled(surroundings.variables())) {
      Address tunnel = Address.ofTunnel(surroundings.variables());
      return socketTo(tunnel).orElseThrow(tunnel::unreachable);
    }
    Optional<String> asked = surroundings.with(run.variables()).variable(ProfileChoice.VARIABLE);
    Supplier<Optional<HostSocket>> attempt =
        () ->
            hosts
                .choose(asked, run.invocation().command().name())
                .map(Address::of)
                .flatMap(this::socketTo);
    HostSocket socket =
        attempt
            .get()
            .or(() -> hosts.await(Patience.of(surroundings::variable), attempt))
            .orElseThrow(hosts::diagnose);
    // A call that was given up during the wait must not act now.
    Progress.byDefault(Duration.ZERO, cancellation).checkCancelled();
    return socket;
  }

  private synchronized Optional<HostSocket> socketTo(Address address) {
    sockets.values().removeIf(HostSocket::isClosed);
    return Optional.ofNullable(
        sockets.computeIfAbsent(address, first -> HostSocket.open(http, address).orElse(null)));
  }
}
