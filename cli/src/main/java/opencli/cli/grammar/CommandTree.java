package opencli.cli.grammar;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import opencli.host.command.Catalog;
import opencli.host.command.Command;

/** The commands by the words of their names. */
public final class CommandTree {
  private final Map<Topic, Command> commands = new LinkedHashMap<>();
  private final Map<Topic, Set<String>> nextWords = new HashMap<>();

  public CommandTree(Catalog catalog) {
    for (Command command : catalog.commands()) {
      Topic topic = Topic.of(command);
      if (commands.put(topic, command) != null) {
        throw new IllegalStateException("Two commands are named " + command.name());
      }
      Topic group = new Topic(topic.inSession(), List.of());
      for (String word : topic.words()) {
        nextWords.computeIfAbsent(group, first -> new LinkedHashSet<>()).add(word);
        group = group.then(word);
      }
    }
  }

  public Optional<Command> at(Topic topic) {
    return Optional.ofNullable(commands.get(topic));
  }

  public Set<String> wordsAfter(Topic topic) {
    return nextWords.getOrDefault(topic, Set.of());
  }

  /** The command at the topic and those below it, in the catalog's order. */
  public List<Command> within(Topic topic) {
    return commands.values().stream().filter(each -> topic.contains(Topic.of(each))).toList();
  }

  /** Takes words for as long as they continue a name. */
  Topic descend(Topic from, Words words) {
    Topic topic = from;
    while (!wordsAfter(topic).isEmpty()
        && words.peek().filter(wordsAfter(topic)::contains).isPresent()) {
      topic = topic.then(words.take());
    }
    return topic;
  }
}
