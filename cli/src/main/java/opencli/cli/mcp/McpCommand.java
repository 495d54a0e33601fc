package opencli.cli.mcp;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.cli.client.Client;
import opencli.cli.grammar.CommandGrammar;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Reply;
import opencli.host.home.Home;
import opencli.host.json.Fields;
import opencli.host.profile.ProfileChoice;
import opencli.host.server.Surroundings;

/** {@code opencli mcp}. The SDK is loaded only when it runs. */
public final class McpCommand {
  private McpCommand() {}

  public static Command declare(Map<String, String> environment, Client.LocalShell local) {
    return Command.named("mcp", Command.Scope.CLIENT, Command.Access.COMPOSITE)
        .summary("Serve the commands as MCP tools on standard input and output.")
        .runs(call -> serve(call, environment, local));
  }

  private static Reply serve(Call call, Map<String, String> environment, Client.LocalShell local) {
    Map<String, String> fromOptions = new HashMap<>();
    for (String name : List.of(ProfileChoice.VARIABLE, CommandGrammar.WINDOW_VARIABLE)) {
      call.caller().variable(name).ifPresent(value -> fromOptions.put(name, value));
    }
    ToolRunner runner =
        new ToolRunner(
            local.load((invocation, caller) -> Optional.empty()),
            Surroundings.ofThisProcess(environment).with(fromOptions),
            Home.of(environment));
    new ToolServer(call.catalog(), runner)
        .serve(System.in, new FileOutputStream(FileDescriptor.out));
    return Reply.text("", new Fields());
  }
}
