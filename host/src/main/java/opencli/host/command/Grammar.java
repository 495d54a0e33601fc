package opencli.host.command;

import java.util.List;

/** Parses the steps of a batch or workflow exactly as the command line would. */
public interface Grammar {
  /** Reads the words after {@code browser <session>}. Values are not yet checked. */
  Invocation parseStep(String session, List<String> words);
}
