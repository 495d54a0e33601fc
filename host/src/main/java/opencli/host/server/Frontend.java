package opencli.host.server;

import java.util.List;
import opencli.host.command.Reply;

/** Gives meaning to a caller's words. The server only carries them. */
public interface Frontend {
  /** Runs a command line and prints its reply or its error. */
  Outcome run(List<String> words, Terminal terminal);

  /** Runs a command line for a program, which takes the reply and the streamed lines as data. */
  Reply answer(List<String> words, Peer peer, PeerCaller.Audience audience);
}
