package opencli.host.server;

/** How a command line ended in one process. Unless it is an exit, nothing was run. */
public sealed interface Outcome {
  record Exit(int status) implements Outcome {}

  /** The command is for another profile's host. */
  record Redirect(String profile) implements Outcome {}

  /** The command is for the Java client, to run or to wait with. */
  record HandBack() implements Outcome {}
}
