package opencli.installer.warmup;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.cli.hosts.Address;
import opencli.cli.hosts.HostLink;
import opencli.host.Engine;
import opencli.host.home.Home;
import opencli.host.profile.Endpoint;
import opencli.host.profile.Secrets;
import opencli.host.server.Frames;
import opencli.host.server.Frontend;
import opencli.host.server.HostServer;
import opencli.host.server.Limits;

/**
 * Runs the usual commands on an engine of its own, so that the first real ones find their code
 * loaded and compiled. It touches no tab and leaves nothing in the history.
 */
public final class Warmup {
  private static final Logger LOG = Logger.getLogger(Warmup.class.getName());

  /** With the threshold in host.jvm, the compiler takes up a method within this many calls. */
  private static final int ROUNDS = 40;

  private static final List<String> COMMANDS =
      List.of("state", "get text #a", "fill 1 text", "click 1");

  private final Address address;
  private final String profile;

  private Warmup(Endpoint endpoint) {
    address = Address.of(endpoint);
    profile = endpoint.profile();
  }

  public static void start(
      Home home, Function<Engine, Frontend> shell, HostServer.Control control, String profile) {
    Thread thread =
        new Thread(
            () -> {
              try {
                run(home, shell, control, profile);
              } catch (IOException | RuntimeException e) {
                LOG.log(Level.INFO, "The warm-up stopped early", e);
              }
            },
            "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  static void run(
      Home home, Function<Engine, Frontend> shell, HostServer.Control control, String profile)
      throws IOException {
    ScriptedBrowser browser = new ScriptedBrowser();
    Secrets secrets = Secrets.random();
    try (Engine engine = new Engine(browser, home);
        HostServer server = new HostServer(secrets, shell.apply(engine), control)) {
      engine.connect();
      Warmup warmup = new Warmup(new Endpoint(profile, server.listen(), 0, 0, secrets));
      warmup.command("bind");
      for (int round = 0; round < ROUNDS; round++) {
        for (String command : COMMANDS) {
          warmup.command(command);
        }
      }
    } finally {
      browser.hangUp();
    }
  }

  private void command(String line) throws IOException {
    try (HostLink link = HostLink.open(address).orElseThrow()) {
      link.send(Frames.encode(Frames.TOKEN, address.secrets().token()));
      for (String word :
          Splitter.on(' ').split("--profile " + profile + " browser warm-up " + line)) {
        link.send(Frames.encode(Frames.WORD, word));
      }
      link.send(Frames.encode(Frames.RUN, ""));
      String said = link.frames().next(Limits.REQUEST_BYTES).text();
      if (!link.frames().next(Limits.REQUEST_BYTES).text().equals("0")) {
        throw new IOException(line + " failed: " + said);
      }
    }
  }
}
