package opencli.cli.grammar;

import java.util.List;
import java.util.stream.Stream;
import opencli.host.command.Command;

/**
 * A place in the tree of command names: a command, a group, or both.
 *
 * @param inSession whether it is below {@code browser <session>}
 */
public record Topic(boolean inSession, List<String> words) {
  public static final Topic TOP = new Topic(false, List.of());
  public static final Topic BROWSER = new Topic(true, List.of());

  public static Topic of(Command command) {
    return new Topic(command.scope().hasSession(), List.of(command.name().split(" ")));
  }

  public Topic then(String word) {
    return new Topic(inSession, Stream.concat(words.stream(), Stream.of(word)).toList());
  }

  public String name() {
    return String.join(" ", words);
  }

  public boolean contains(Topic other) {
    return inSession == other.inSession
        && other.words.size() >= words.size()
        && other.words.subList(0, words.size()).equals(words);
  }

  /** The command line that explains this topic. */
  public String helpHint() {
    return ("opencli " + (inSession ? "browser " : "") + name()).strip() + " --help";
  }
}
