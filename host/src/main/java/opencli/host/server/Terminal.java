package opencli.host.server;

/** A caller that typed a command line, and has the two output streams of a process. */
public interface Terminal extends Peer {
  /** Whether standard output goes straight to a person. */
  boolean showsOut();

  boolean showsErr();

  void out(String text);

  void err(String text);
}
