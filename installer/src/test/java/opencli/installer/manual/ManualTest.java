package opencli.installer.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import opencli.cli.grammar.CommandGrammar;
import opencli.cli.grammar.Line;
import opencli.host.batch.Script;
import opencli.host.command.Invocation;
import opencli.host.failure.ErrorCode;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the README, the manual and the skills to the product. */
class ManualTest {
  private static final Pattern CODE = Pattern.compile("`([a-z_]+)`");
  private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]+\\.md)(?:#[\\w-]+)?\\)");
  private static final Pattern INDEX_ROW =
      Pattern.compile("(?m)^\\| \\[[^]]+]\\((\\S+)#errors\\) \\|(.*)$");

  private final SoftAssertions softly = new SoftAssertions();

  @Test
  void everyExampleParses(@TempDir Path home) {
    CommandGrammar grammar = Example.grammar(home);
    List<Example> examples =
        Example.files("README.md", "docs", "skills").stream()
            .flatMap(file -> Example.in(file).stream())
            .toList();

    assertThat(examples).hasSizeGreaterThan(250);
    for (Example example : examples) {
      softly
          .assertThatCode(() -> check(grammar, example))
          .as("%s", example)
          .doesNotThrowAnyException();
    }
    softly.assertAll();
  }

  @Test
  void everyErrorCodeIsInAnErrorsTable() {
    Set<String> documented = new HashSet<>();
    Example.files("docs").forEach(page -> documented.addAll(codesExplainedIn(page)));
    List<String> codes =
        new ClassFileImporter()
            .importPackages("opencli").stream()
                .filter(type -> type.isEnum() && type.isAssignableTo(ErrorCode.class))
                .flatMap(type -> type.getEnumConstants().stream())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();

    assertThat(codes).contains("stale_ref", "skill_modified", "launch_failed");
    assertThat(codes.stream().filter(code -> !documented.contains(code))).isEmpty();
  }

  @Test
  void theIndexLeadsFromEveryCodeToItsPages() {
    Map<String, Set<String>> index = new HashMap<>();
    INDEX_ROW
        .matcher(Example.text(Example.ROOT.resolve("docs/troubleshooting.md")))
        .results()
        .forEach(row -> index.put(row.group(1), codesIn(row.group(2))));

    for (Path page : Example.files("docs")) {
      softly
          .assertThat(index.getOrDefault(String.valueOf(page.getFileName()), Set.of()))
          .as("the row of %s in troubleshooting.md", page)
          .isEqualTo(codesExplainedIn(page));
    }
    softly.assertAll();
  }

  @Test
  void everyLinkedPageExists() {
    for (Path file : Example.files("docs", "skills")) {
      LINK.matcher(Example.text(file))
          .results()
          .forEach(
              link ->
                  softly.assertThat(file.resolveSibling(link.group(1))).as("%s", file).exists());
    }
    softly.assertAll();
  }

  private static void check(CommandGrammar grammar, Example example) {
    if (!(grammar.parse(example.words()) instanceof Line.Run run)) {
      return;
    }
    Invocation invocation = run.invocation();
    if (run.ifNoSuchSite().isPresent()) {
      // The grammar takes any unknown word for a site, so a mistyped command would pass.
      assertThat(invocation.args().words().get("words").get(0))
          .isIn("demo", "demomail", "dokuwiki", "gmail", "roundcube");
    }
    if (example.setting() != Example.Setting.RUNNING_TEXT) {
      invocation.command().check(invocation.args());
    }
    if (invocation.command().name().equals("batch")) {
      Script.lines(example.stdin(), 1).stream()
          .flatMap(step -> step.alternatives().stream())
          .map(words -> grammar.parseStep("s", words))
          .forEach(step -> step.command().check(step.args()));
    }
  }

  /** The first column of the first table under the page's Errors heading. */
  private static Set<String> codesExplainedIn(Path page) {
    return codesIn(
        Example.text(page)
            .lines()
            .dropWhile(line -> !line.equals("## Errors"))
            .dropWhile(line -> !line.startsWith("|---"))
            .takeWhile(line -> line.startsWith("|"))
            .map(row -> row.split("\\|", 3)[1])
            .collect(Collectors.joining()));
  }

  private static Set<String> codesIn(String text) {
    return CODE.matcher(text).results().map(code -> code.group(1)).collect(Collectors.toSet());
  }
}
