package opencli.installer;

import java.util.List;
import java.util.Map;
import opencli.cli.client.Client;

/** The one entry point: Chrome starts a host with it, and the launcher a client. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Map<String, String> environment = System.getenv();
    boolean startedByChrome =
        args.length > 1 && args[0].equals("host") && args[1].startsWith("chrome-extension://");
    System.exit(
        startedByChrome
            ? HostProcess.run(environment)
            : new Client(environment, List.of(args)).run(new Wiring(environment)));
  }
}
