package opencli.installer.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.cli.grammar.CommandGrammar;
import opencli.host.batch.Script;
import opencli.installer.Wiring;
import opencli.installer.e2e.stage.Io;

/**
 * One {@code opencli ...} command in a Markdown file.
 *
 * @param words what follows {@code opencli}, up to any pipe, redirection or comment
 * @param stdin its here-document
 */
record Example(Path file, int line, Setting setting, List<String> words, String stdin) {
  static final Path ROOT = Path.of("..");

  private static final String WORD =
      "(?:'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|\\\\.|[^\\s'\"`|;&<>\\\\])++";
  private static final String WORDS = "(?<words>(?: ++(?![#\\d]>|#|\\\\\\|)" + WORD + ")*+)";
  private static final String HERE = "(?: <<'(?<end>\\w+)'\\n(?<stdin>.*?\\n) *\\k<end>$)?";
  private static final Pattern COMMAND =
      Pattern.compile("(?ms)(?<lead>^ *(?:\\$ )?|`)opencli(?= )" + WORDS + HERE);
  private static final Pattern FENCE = Pattern.compile("(?ms)^ *(`{3,})(\\w*)\\n(.*?)^ *\\1$");
  private static final Pattern SYNOPSIS = Pattern.compile(" <[a-z]| \\[|\\.\\.\\.");

  /** Where an example stands. One in running text may leave its arguments out. */
  enum Setting {
    SH_FENCE,
    OTHER_BLOCK,
    RUNNING_TEXT
  }

  /** The Markdown files at these paths of the repository. */
  static List<Path> files(String... paths) {
    List<Path> files = new ArrayList<>();
    for (String path : paths) {
      try (Stream<Path> all = Files.walk(ROOT.resolve(path))) {
        all.filter(file -> file.toString().endsWith(".md")).sorted().forEach(files::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  static String text(Path file) {
    return Io.get(() -> Files.readString(file));
  }

  /** The contents of the file's fences in this language. */
  static List<String> blocks(Path file, String language) {
    return FENCE
        .matcher(text(file))
        .results()
        .filter(fence -> fence.group(2).equals(language))
        .map(fence -> fence.group(3))
        .toList();
  }

  static List<Example> in(Path file) {
    String text = text(file);
    List<Example> examples = new ArrayList<>();
    for (Matcher found = COMMAND.matcher(text); found.find(); ) {
      Optional<Setting> setting = setting(text, found);
      if (setting.isPresent()) {
        int line = (int) text.substring(0, found.end("lead") + 1).lines().count();
        List<String> words =
            Script.lines("opencli" + found.group("words"), line).get(0).alternatives().get(0);
        examples.add(
            new Example(
                file,
                line,
                setting.get(),
                words.subList(1, words.size()),
                Objects.toString(found.group("stdin"), "")));
      }
    }
    return examples;
  }

  /** Empty for a synopsis, and for a sentence that starts with the product's name. */
  private static Optional<Setting> setting(String text, Matcher found) {
    String shown = text.substring(found.start("words")).split("[`\\n]", 2)[0];
    if (SYNOPSIS.matcher(shown.replaceAll("'[^']*'|\"[^\"]*\"| # .*", "")).find()) {
      return Optional.empty();
    }
    if (found.group("lead").equals("`")) {
      return Optional.of(Setting.RUNNING_TEXT);
    }
    return FENCE
        .matcher(text)
        .results()
        .filter(fence -> fence.start() < found.start() && found.start() < fence.end())
        .findFirst()
        .map(fence -> fence.group(2).equals("sh") ? Setting.SH_FENCE : Setting.OTHER_BLOCK)
        .or(
            () ->
                Optional.of(Setting.OTHER_BLOCK)
                    .filter(block -> found.group("lead").startsWith("    ")));
  }

  static CommandGrammar grammar(Path home) {
    return new CommandGrammar(new Wiring(Map.of("HOME", home.toString())).catalog());
  }

  @Override
  public String toString() {
    return ROOT.relativize(file) + ":" + line + ": opencli " + String.join(" ", words);
  }
}
