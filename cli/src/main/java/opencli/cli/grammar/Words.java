package opencli.cli.grammar;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A command line being read. Options that every command takes may come before its name. */
final class Words {
  private static final Set<String> FLAGS = Set.of("--json", "--help", "-h", "--version", "-V");
  private static final Set<String> WITH_VALUE =
      Set.of("--profile", "--window", "--timeout", "--tab", "--session", "--format", "-f");

  private final Deque<String> rest;
  private final List<String> early = new ArrayList<>();

  Words(List<String> words) {
    rest = new ArrayDeque<>(words);
  }

  /** The next word, once any early options have been put aside. */
  Optional<String> peek() {
    while (!rest.isEmpty()) {
      String word = rest.getFirst();
      if (!FLAGS.contains(word) && !WITH_VALUE.contains(optionName(word))) {
        return Optional.of(word);
      }
      early.add(take());
      if (WITH_VALUE.contains(word) && !rest.isEmpty()) {
        early.add(take());
      }
    }
    return Optional.empty();
  }

  String take() {
    return rest.removeFirst();
  }

  boolean takeIf(String word) {
    return peek().filter(word::equals).isPresent() && take().equals(word);
  }

  boolean hasEarly(String... options) {
    return early.stream().map(Words::optionName).anyMatch(List.of(options)::contains);
  }

  boolean asksForJson() {
    return early.stream().anyMatch(word -> word.matches("--json|((--format|-f)=)?json"));
  }

  List<String> early() {
    return List.copyOf(early);
  }

  List<String> rest() {
    return List.copyOf(rest);
  }

  /** The early options, then whatever has not been read. */
  List<String> remaining() {
    return Stream.concat(early.stream(), rest.stream()).toList();
  }

  static String optionName(String word) {
    return word.startsWith("-") ? word.split("=", 2)[0] : word;
  }
}
