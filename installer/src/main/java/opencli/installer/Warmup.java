package opencli.installer;

import java.io.IOException;
import java.util.List;
import opencli.cli.grammar.CommandGrammar;
import opencli.cli.hosts.Address;
import opencli.cli.hosts.HostLink;
import opencli.host.profile.Endpoint;
import opencli.host.server.Frames;
import opencli.host.server.Limits;

/** Takes a new host through a command's path, so that the first real one finds it compiled. */
final class Warmup {
  /** The JIT compiler takes up a method after about this many calls. */
  private static final int ROUNDS = 250;

  private Warmup() {}

  static void start(CommandGrammar grammar, Endpoint self) {
    Thread thread = new Thread(() -> run(grammar, Address.of(self)), "warmup");
    thread.setDaemon(true);
    thread.start();
  }

  private static void run(CommandGrammar grammar, Address self) {
    for (int round = 0; round < ROUNDS; round++) {
      grammar.parse(List.of("browser", "warmup", "click", "1", "--timeout", "1"));
      HostLink.open(self).ifPresent(link -> askVersion(link, self));
    }
  }

  /** It touches no tab and leaves nothing in the history. */
  private static void askVersion(HostLink link, Address self) {
    try (link) {
      link.send(Frames.encode(Frames.TOKEN, self.secrets().token()));
      link.send(Frames.encode(Frames.WORD, "--version"));
      link.send(Frames.encode(Frames.WORD, "--json"));
      link.send(Frames.encode(Frames.RUN, ""));
      link.frames().next(Limits.REQUEST_BYTES);
    } catch (IOException e) {
      // The host is ending.
    }
  }
}
