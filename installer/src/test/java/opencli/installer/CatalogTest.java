package opencli.installer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import opencli.cli.grammar.CommandGrammar;
import opencli.cli.grammar.CommandTree;
import opencli.cli.grammar.Line;
import opencli.cli.grammar.Topic;
import opencli.cli.help.Reference;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what is derived from the declarations to all the commands that there are. */
class CatalogTest {
  private Catalog catalog;

  @BeforeEach
  void loadCatalog(@TempDir Path home) {
    catalog = new Wiring(Map.of("HOME", home.toString())).catalog();
  }

  @Test
  void theReferencePageIsCurrent() throws IOException {
    assertThat(Files.readString(Path.of("../docs/commands.md")).equals(Reference.of(catalog)))
        .as("Run: installer/target/opencli/bin/opencli reference > docs/commands.md")
        .isTrue();
  }

  @Test
  void everyCommandHasASummaryAndAnExampleThatParses() {
    CommandGrammar grammar = new CommandGrammar(catalog);
    SoftAssertions softly = new SoftAssertions();
    for (Command command : catalog.commands()) {
      softly.assertThat(command.summary()).as(command.name()).endsWith(".");
      softly
          .assertThatCode(() -> checkExample(grammar, command))
          .as(command.example())
          .doesNotThrowAnyException();
    }
    softly.assertAll();
  }

  @Test
  void everyVerbOfAnotherToolLeadsToACommandOfOurs() throws IOException {
    Properties verbs = new Properties();
    try (InputStream in = CommandGrammar.class.getResourceAsStream("other-tools.properties")) {
      verbs.load(in);
    }
    CommandTree tree = new CommandTree(catalog);
    assertThat(verbs.stringPropertyNames().stream().map(verbs::getProperty))
        .allSatisfy(
            ours -> {
              List<String> name = List.of(ours.replaceFirst(" --.*", "").split(" ", -1));
              assertThat(
                      tree.within(new Topic(true, name)).size()
                          + tree.within(new Topic(false, name)).size())
                  .isPositive();
            });
  }

  private static void checkExample(CommandGrammar grammar, Command command) {
    List<String> words =
        new ArrayList<>(command.scope().hasSession() ? List.of("browser", "work") : List.of());
    words.addAll(shellWords(command.example()));
    Invocation invocation = ((Line.Run) grammar.parse(words)).invocation();
    assertThat(invocation.command().name()).isEqualTo(command.name());
    command.check(invocation.args());
  }

  /** Up to the first redirection or pipe. */
  private static List<String> shellWords(String line) {
    return Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+")
        .matcher(line)
        .results()
        .map(word -> word.group())
        .takeWhile(word -> !word.matches("[<>|].*"))
        .map(word -> word.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"))
        .toList();
  }
}
