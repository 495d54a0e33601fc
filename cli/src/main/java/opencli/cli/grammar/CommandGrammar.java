package opencli.cli.grammar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import opencli.host.command.Args;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Grammar;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.json.Json;
import opencli.host.profile.ProfileChoice;
import org.jspecify.annotations.Nullable;

/** Reads {@code opencli [options] [browser <session>] <command> [arguments]}. */
public final class CommandGrammar implements Grammar {
  public static final String WINDOW_VARIABLE = "OPENCLI_WINDOW";

  private static final String BROWSER = "browser";
  private static final String HELP = "help";

  /** The command that takes {@code opencli <site> <workflow> --name value}. */
  private static final Topic SITE_WORKFLOW = Topic.TOP.then("run");

  private final CommandTree tree;
  private final Map<Topic, OptionParser> parsers = new ConcurrentHashMap<>();

  public CommandGrammar(Catalog catalog) {
    tree = new CommandTree(catalog);
  }

  public CommandTree tree() {
    return tree;
  }

  public Line parse(List<String> line) {
    Words words = new Words(line);
    boolean help = words.takeIf(HELP);
    if (words.takeIf(BROWSER)) {
      return parseBrowser(words, help);
    }
    if (words.peek().isEmpty()) {
      return words.hasEarly("--version", "-V")
          ? new Line.Version(words.asksForJson())
          : new Line.Help(Topic.TOP, words.asksForJson());
    }
    Topic topic = tree.descend(Topic.TOP, words);
    if (help) {
      return help(topic.equals(Topic.TOP) ? tree.descend(Topic.BROWSER, words) : topic, words);
    }
    boolean namesSite = topic.equals(Topic.TOP) || topic.equals(SITE_WORKFLOW);
    if (namesSite
        && tree.at(SITE_WORKFLOW).isPresent()
        && words.peek().filter(word -> !word.startsWith("-")).isPresent()) {
      return parseSiteWorkflow(topic, words);
    }
    return parseArguments(topic, null, words);
  }

  @Override
  public Invocation parseStep(String session, List<String> line) {
    Words words = new Words(withPlainName(line));
    Line step = parseArguments(tree.descend(Topic.BROWSER, words), session, words);
    if (!(step instanceof Line.Run run) || run.variables().containsKey(ProfileChoice.VARIABLE)) {
      throw Failure.usage("A step takes neither --help nor --profile.");
    }
    return run.invocation();
  }

  /** A file's author may write {@code Click} or {@code GET TEXT}. */
  private List<String> withPlainName(List<String> line) {
    List<String> words = new ArrayList<>(line);
    Topic topic = Topic.BROWSER;
    for (int i = 0; i < words.size() && tree.at(topic).isEmpty(); i++) {
      String word = words.get(i).toLowerCase(Locale.ROOT);
      if (!tree.wordsAfter(topic).contains(word)) {
        break;
      }
      words.set(i, word);
      topic = topic.then(word);
    }
    return words;
  }

  private Line parseBrowser(Words words, boolean helpCameFirst) {
    boolean help = helpCameFirst || words.takeIf(HELP);
    Topic withoutSession = tree.descend(Topic.BROWSER, words);
    Optional<String> next = words.peek();
    refuseSessionOption(words.hasEarly("--session"));
    if (withoutSession.equals(Topic.BROWSER) && next.filter(w -> !w.startsWith("-")).isPresent()) {
      String session = words.take();
      help |= words.takeIf(HELP);
      Topic topic = tree.descend(Topic.BROWSER, words);
      return help ? help(topic, words) : parseArguments(topic, session, words);
    }
    if (help || words.hasEarly("--help", "-h")) {
      return help(withoutSession, words);
    }
    throw Failure.usage(
            "Name a session before the command: opencli browser <session> "
                + (withoutSession.words().isEmpty() ? "<command>" : withoutSession.name())
                + ". Any name will do that is not itself a command.")
        .hint(Hint.opencli("sessions"));
  }

  private Line help(Topic topic, Words words) {
    if (words.peek().isPresent() && tree.at(topic).isEmpty()) {
      throw noSuchCommand(topic, null, words);
    }
    return new Line.Help(topic, words.asksForJson());
  }

  private Line parseArguments(Topic topic, @Nullable String session, Words words) {
    if (tree.at(topic).isEmpty()) {
      if (words.peek().isEmpty() && words.hasEarly("--help", "-h")) {
        return help(topic, words);
      }
      throw noSuchCommand(topic, session, words);
    }
    return toLine(topic, session, words.remaining(), List.of(), Optional.empty());
  }

  /** Only the workflow knows its options, so it gets the words as they are. */
  private Line parseSiteWorkflow(Topic typed, Words words) {
    Optional<Supplier<Failure>> ifNoSuchSite =
        typed.equals(Topic.TOP)
            ? Optional.of(() -> noSuchCommand(Topic.TOP, null, words))
            : Optional.empty();
    return toLine(SITE_WORKFLOW, null, words.early(), words.rest(), ifNoSuchSite);
  }

  private Line toLine(
      Topic topic,
      @Nullable String session,
      List<String> toParse,
      List<String> verbatim,
      Optional<Supplier<Failure>> ifNoSuchSite) {
    Command command = tree.at(topic).orElseThrow();
    OptionParser.Parsed parsed =
        parsers.computeIfAbsent(topic, first -> new OptionParser(command)).parse(toParse);
    refuseSessionOption(parsed.common().containsKey(OptionParser.SESSION));
    Args options = withFormat(parsed);
    if (parsed.common().containsKey(OptionParser.HELP)) {
      return new Line.Help(topic, options.has(Command.JSON) || asksOwnFormatJson(options));
    }
    Map<String, String> variables = new HashMap<>();
    Optional.ofNullable(parsed.common().get(OptionParser.PROFILE))
        .ifPresent(profile -> variables.put(ProfileChoice.VARIABLE, nonEmptyProfile(profile)));
    Optional.ofNullable(parsed.common().get(Command.WINDOW.name()))
        .or(
            () ->
                options.words().getOrDefault(Command.WINDOW.name(), List.of()).stream().findFirst())
        .ifPresent(window -> variables.put(WINDOW_VARIABLE, window));
    List<String> positionals =
        Stream.concat(parsed.positionals().stream(), verbatim.stream()).toList();
    Args args = bind(topic, session, options, positionals);
    return new Line.Run(new Invocation(command, session, args), variables, ifNoSuchSite);
  }

  private Args bind(Topic topic, @Nullable String session, Args options, List<String> positionals) {
    Command command = tree.at(topic).orElseThrow();
    if (!positionals.isEmpty()
        && !tree.wordsAfter(topic).isEmpty()
        && command.params().stream().noneMatch(Param::positional)) {
      throw noSuchCommand(topic, session, new Words(positionals));
    }
    try {
      return command.bind(options, positionals);
    } catch (Failure tooMany) {
      throw tooMany.hint(topic.helpHint());
    }
  }

  private static Args withFormat(OptionParser.Parsed parsed) {
    String format = parsed.common().get(OptionParser.FORMAT);
    if (format != null && !format.equals("json")) {
      throw Failure.usage("The only --format of this command is json.");
    }
    return format == null ? parsed.own() : parsed.own().with(Command.JSON.name(), "true");
  }

  private static boolean asksOwnFormatJson(Args options) {
    return List.of("json").equals(options.words().get(OptionParser.FORMAT));
  }

  /** An unset shell variable must not quietly mean the default profile. */
  private static String nonEmptyProfile(String profile) {
    if (profile.isEmpty()) {
      throw Failure.usage("--profile needs a profile's id or alias.");
    }
    return profile;
  }

  private static void refuseSessionOption(boolean given) {
    if (given) {
      throw Failure.usage(
          "There is no --session. The name comes first: opencli browser <session> <command>.");
    }
  }

  private Failure noSuchCommand(Topic group, @Nullable String session, Words words) {
    String choices =
        group.words().isEmpty()
            ? ""
            : " It takes: " + String.join(", ", tree.wordsAfter(group)) + ".";
    Optional<String> word = words.peek().filter(next -> !next.startsWith("-"));
    if (word.isEmpty()) {
      return Failure.usage(missingCommand(group, session, words) + choices).hint(group.helpHint());
    }
    String unknown =
        "There is no command "
            + (group.equals(Topic.TOP) ? "or site " : "")
            + Json.write(group.then(word.get()).name())
            + ".";
    return new Suggestions(tree)
        .guess(group, words.rest())
        .map(
            guess ->
                Failure.usage(unknown + " Did you mean `" + spell(guess.topic(), session) + "`?")
                    .hint(corrected(guess, session, words.early())))
        .orElseGet(() -> Failure.usage(unknown + choices).hint(group.helpHint()));
  }

  private static String missingCommand(Topic group, @Nullable String session, Words words) {
    if (words.peek().isPresent()) {
      return "Name the command before its options.";
    }
    return group.words().isEmpty() && session != null
        ? "The session " + Json.write(session) + " must be followed by a command."
        : "`" + group.name() + "` must be followed by a command.";
  }

  private static String spell(Topic topic, @Nullable String session) {
    if (topic.inSession()) {
      return (session == null ? "browser <session> " : "") + topic.name();
    }
    return (session == null ? "" : "opencli ") + topic.name();
  }

  /** The line with the name mended, if it would run; else the help of that command. */
  private String corrected(Suggestions.Guess guess, @Nullable String session, List<String> early) {
    List<String> line = new ArrayList<>(early);
    if (guess.topic().inSession()) {
      if (session == null) {
        return guess.topic().helpHint();
      }
      line.addAll(List.of(BROWSER, session));
    }
    line.addAll(guess.topic().words());
    line.addAll(guess.rest());
    try {
      if (parse(line) instanceof Line.Run run) {
        run.invocation().command().check(run.invocation().args());
      }
      return Hint.opencli(line.toArray(String[]::new));
    } catch (Failure wouldNotRun) {
      return guess.topic().helpHint();
    }
  }
}
