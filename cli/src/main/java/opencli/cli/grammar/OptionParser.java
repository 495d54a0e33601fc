package opencli.cli.grammar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.host.command.Args;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Sorts the words after a command's name into options and positionals. It checks no value. */
final class OptionParser {
  static final String PROFILE = "profile";
  static final String SESSION = "session";
  static final String FORMAT = "format";
  static final String HELP = "help";

  private static final Map<String, String> SHORT =
      Map.of(HELP, "-h", FORMAT, "-f", "verbose", "-v");
  private static final Pattern OPTION_LIKE = Pattern.compile("--?[a-zA-Z][\\w-]*");

  /**
   * @param own the options that the command declares
   * @param common those that any command line may have, unless the command has one of that name
   */
  record Parsed(Args own, Map<String, String> common, List<String> positionals) {}

  private final Command command;
  private final CommandLine picocli;
  private final Map<String, List<String>> options = new LinkedHashMap<>();
  private final Set<String> declared = new HashSet<>();
  private final List<String> positionals = new ArrayList<>();

  OptionParser(Command command) {
    this.command = command;
    CommandSpec spec = CommandSpec.create().interpolateVariables(false);
    spec.parser().expandAtFiles(false).posixClusteredShortOptionsAllowed(false).trimQuotes(false);
    for (Param<?> param : command.params()) {
      if (!param.positional()) {
        declared.add(param.name());
        spec.addOption(option(param.name(), param.isFlag()));
      }
    }
    for (String name : List.of(PROFILE, Command.WINDOW.name(), SESSION, FORMAT, HELP)) {
      if (!declared.contains(name)) {
        spec.addOption(option(name, name.equals(HELP)));
      }
    }
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .arity("0..*")
            .type(List.class)
            .parameterConsumer((words, arg, unused) -> positionals.add(words.pop()))
            .build());
    picocli = new CommandLine(spec);
  }

  /** Building a model costs more than a whole command, so one is kept and used in turn. */
  synchronized Parsed parse(List<String> words) {
    try {
      picocli.parseArgs(words.toArray(String[]::new));
      Map<String, List<String>> own = new LinkedHashMap<>(options);
      own.keySet().retainAll(declared);
      Map<String, String> common = new HashMap<>();
      options.keySet().removeAll(declared);
      options.forEach((name, values) -> common.put(name, only(name, values)));
      return new Parsed(new Args(own), common, List.copyOf(positionals));
    } catch (CommandLine.UnmatchedArgumentException e) {
      throw unknownOption(e.getUnmatched().get(0));
    } catch (CommandLine.ParameterException e) {
      throw usage(e.getMessage() + ".");
    } finally {
      options.clear();
      positionals.clear();
    }
  }

  private OptionSpec option(String name, boolean flag) {
    String[] names =
        Stream.concat(Stream.of("--" + name), Stream.ofNullable(SHORT.get(name)))
            .toArray(String[]::new);
    return OptionSpec.builder(names)
        .type(flag ? boolean[].class : List.class)
        .arity(flag ? "0" : "1")
        .preprocessor(
            (words, spec, arg, info) -> {
              boolean attached = "=".equals(info.get("separator"));
              if (flag && !attached) {
                options.put(name, List.of("true"));
              } else if (words.isEmpty()) {
                throw new CommandLine.ParameterException(
                    spec.commandLine(), "--" + name + " needs a value");
              } else {
                List<String> values = new ArrayList<>(options.getOrDefault(name, List.of()));
                values.add(words.pop());
                options.put(name, values);
              }
              return true;
            })
        .build();
  }

  private String only(String name, List<String> values) {
    if (Set.copyOf(values).size() > 1) {
      throw usage("--" + name + " was given more than once.");
    }
    return values.get(0);
  }

  /** Text is not echoed, since it may be a password. */
  private Failure unknownOption(String word) {
    String name = Words.optionName(word);
    String asText =
        "To pass text that starts with a dash, put options first, then --, then the text.";
    if (!OPTION_LIKE.matcher(name).matches() || !name.equals(name.toLowerCase(Locale.ROOT))) {
      return usage("An argument starts with a dash but is not an option. " + asText);
    }
    Optional<String> meant = Spelling.closest(name.replaceFirst("--?", ""), declared);
    boolean takesText = command.params().stream().anyMatch(Param::positional);
    return usage(
        "`"
            + command.name()
            + "` has no option "
            + name
            + "."
            + meant.map(option -> " Did you mean --" + option + "?").orElse("")
            + (takesText ? " " + asText : ""));
  }

  private Failure usage(String message) {
    return Failure.usage(message).hint(Topic.of(command).helpHint());
  }
}
