package opencli.cli.grammar;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import opencli.host.command.Command;
import opencli.host.command.Param;

/** The words that could come next on a command line. */
public record Candidates(CommandTree tree) {
  /** The last word is the one being typed. No candidates leaves the shell to offer file names. */
  public List<String> after(List<String> line, Supplier<List<String>> sessions) {
    String typed = line.isEmpty() ? "" : line.get(line.size() - 1);
    List<String> before = line.subList(0, Math.max(0, line.size() - 1));
    return all(before, typed.startsWith("-"), sessions)
        .filter(word -> word.startsWith(typed))
        .distinct()
        .toList();
  }

  private Stream<String> all(
      List<String> before, boolean wantsOption, Supplier<List<String>> sessions) {
    Words words = new Words(before);
    words.takeIf("help");
    Topic root = words.takeIf("browser") ? Topic.BROWSER : Topic.TOP;
    if (root.inSession() && words.peek().isEmpty() && !wantsOption) {
      return sessions.get().stream();
    }
    if (root.inSession() && words.peek().isPresent()) {
      words.take();
    }
    Topic topic = tree.descend(root, words);
    List<Param<?>> params = tree.at(topic).map(Command::params).orElse(List.of(Command.WINDOW));
    String previous = before.isEmpty() ? "" : before.get(before.size() - 1);
    Optional<Param<?>> awaitingValue =
        params.stream()
            .filter(param -> !param.isFlag() && param.label().equals(previous))
            .findFirst();
    if (awaitingValue.isPresent() || previous.equals("--profile") || before.contains("--")) {
      return awaitingValue.stream().flatMap(param -> param.type().choices().stream());
    }
    if (wantsOption) {
      return Stream.concat(
          params.stream().filter(param -> !param.positional()).map(Param::label),
          Stream.of("--profile", "--help"));
    }
    return words.peek().isPresent() ? Stream.empty() : firstArguments(topic, params);
  }

  private Stream<String> firstArguments(Topic topic, List<Param<?>> params) {
    return Stream.of(
            topic.equals(Topic.TOP) ? List.of("browser", "help") : List.<String>of(),
            tree.wordsAfter(topic),
            params.stream()
                .filter(Param::positional)
                .findFirst()
                .map(param -> param.type().choices())
                .orElse(List.of()))
        .flatMap(Collection::stream);
  }
}
