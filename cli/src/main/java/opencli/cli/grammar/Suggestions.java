package opencli.cli.grammar;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** Explains words that name no command, and says which one was probably meant. */
record Suggestions(CommandTree tree) {
  /** A command, and the words that were not part of its mistaken name. */
  record Guess(Topic topic, List<String> rest) {}

  Optional<Guess> guess(Topic group, List<String> words) {
    Topic otherSide = group.inSession() ? Topic.TOP : Topic.BROWSER;
    return fromOtherTools(group, words)
        .or(() -> group.words().isEmpty() ? exactly(otherSide, words) : Optional.empty())
        .or(() -> bySpelling(group, words))
        .or(() -> group.equals(Topic.TOP) ? guess(Topic.BROWSER, words) : Optional.empty());
  }

  private Optional<Guess> fromOtherTools(Topic group, List<String> words) {
    if (!group.inSession()) {
      return Optional.empty();
    }
    Properties verbs = otherToolsVerbs();
    for (int taken = Math.min(2, words.size()); taken > 0; taken--) {
      String typed = (group.name() + " " + String.join(" ", words.subList(0, taken))).strip();
      String ours = verbs.getProperty(typed.replace(' ', '.'));
      if (ours != null) {
        List<String> respelt = new ArrayList<>(List.of(ours.split(" ")));
        respelt.addAll(words.subList(taken, words.size()));
        return exactly(Topic.BROWSER, respelt).or(() -> exactly(Topic.TOP, respelt));
      }
    }
    return Optional.empty();
  }

  private Optional<Guess> bySpelling(Topic group, List<String> words) {
    List<String> rest = words.subList(1, words.size());
    Optional<String> near = Spelling.closest(words.get(0), tree.wordsAfter(group));
    if (near.isPresent()) {
      return Optional.of(descend(group.then(near.get()), rest));
    }
    // `tab-list` for `tab list`, and `title` for `get title`.
    return tree.within(group).stream()
        .map(Topic::of)
        .filter(topic -> ("-" + String.join("-", topic.words())).endsWith("-" + words.get(0)))
        .findFirst()
        .map(topic -> new Guess(topic, rest));
  }

  private Optional<Guess> exactly(Topic root, List<String> words) {
    return Optional.of(descend(root, words)).filter(guess -> !guess.topic().equals(root));
  }

  private Guess descend(Topic from, List<String> words) {
    Words reader = new Words(words);
    return new Guess(tree.descend(from, reader), reader.remaining());
  }

  static Properties otherToolsVerbs() {
    try (InputStream in = Suggestions.class.getResourceAsStream("other-tools.properties")) {
      Properties verbs = new Properties();
      verbs.load(in);
      return verbs;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
