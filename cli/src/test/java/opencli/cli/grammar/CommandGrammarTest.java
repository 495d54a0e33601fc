package opencli.cli.grammar;

import static opencli.host.command.Command.Access.READ;
import static opencli.host.command.Command.Scope.PAGE;
import static opencli.host.command.Command.Scope.PROFILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opencli.host.command.Args;
import opencli.host.command.Catalog;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandGrammarTest {
  private static final Param<String> ROLE = Param.option("role", "A role.");
  private static final Param<String> TARGET =
      Param.positional("target", "A target.").unless(List.of(ROLE));
  private static final Param<String> TEXT = Param.positional("text", "Text.");
  private static final Param<String> MANY =
      Param.positional("words", "Words.").optional().repeated();

  private final CommandGrammar grammar =
      new CommandGrammar(
          new Catalog(
              List.of(
                  command(
                      "state",
                      PAGE,
                      Param.flag("full", "All."),
                      Param.option("source", Param.Type.oneOf("dom", "ax"), "How.")),
                  command("fill", PAGE, TARGET, TEXT, ROLE),
                  command("get text", PAGE, TARGET, ROLE),
                  command("get title", PAGE),
                  command("tab list", PAGE),
                  command("network", PAGE),
                  command("network clear", PAGE),
                  command("handover", PAGE, TEXT),
                  command("handover wait", PAGE),
                  command("table", PAGE, Param.option("format", "A format.")),
                  command("tabs", PROFILE),
                  command("launch", PROFILE, Param.option("arg", "A switch.").repeated()),
                  command("run", PROFILE, MANY))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          browser s state --full --full          | state         | {full=[true]}
          browser s state --full=false           | state         | {full=[false]}
          browser s fill 4 hi                    | fill          | {target=[4], text=[hi]}
          browser s fill --role textbox hi       | fill          | {role=[textbox], text=[hi]}
          browser s fill hi --role=a=b           | fill          | {role=[a=b], text=[hi]}
          browser s fill hi --role=              | fill          | {role=[], text=[hi]}
          browser s fill hi --role --            | fill          | {role=[--], text=[hi]}
          browser s fill 4 -12.5                 | fill          | {target=[4], text=[-12.5]}
          browser s fill 4 -                     | fill          | {target=[4], text=[-]}
          browser s fill 4 -- --help             | fill          | {target=[4], text=[--help]}
          browser s fill -- -- --                | fill          | {target=[--], text=[--]}
          browser s fill 4 @pom.xml              | fill          | {target=[4], text=[@pom.xml]}
          browser s fill 4 ${user.home}          | fill          | {target=[4], text=[${user.home}]}
          browser s fill 4 "quoted"              | fill          | {target=[4], text=["quoted"]}
          browser s --window foreground state    | state         | {window=[foreground]}
          --json browser s get --tab T title     | get title     | {json=[true], tab=[T]}
          browser s get title -f json            | get title     | {json=[true]}
          browser s table -f csv                 | table         | {format=[csv]}
          browser s network                      | network       | {}
          browser s network clear                | network clear | {}
          browser s handover wait                | handover wait | {}
          browser s handover -- wait             | handover      | {text=[wait]}
          launch --arg=--a --arg --b             | launch        | {arg=[--a, --b]}
          gmail search --query x --json          | run           | {words=[gmail, search, --query, x, --json]}
          --json run gmail search --to -a        | run           | {json=[true], words=[gmail, search, --to, -a]}
          """)
  void readsALine(String line, String command, String args) {
    Invocation invocation = run(line).invocation();

    assertThat(invocation.command().name()).isEqualTo(command);
    assertThat(new TreeMap<>(invocation.args().words())).hasToString(args);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--profile p browser s state",
        "browser --profile p s state",
        "browser s state --profile=p",
        "--profile p gmail search"
      })
  void theProfileMayComeAnywhere(String line) {
    assertThat(run(line).variables()).containsExactly(Map.entry("OPENCLI_PROFILE", "p"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          browser state                  | Name a session            | opencli sessions
          browser get text 4             | <session> get text        | opencli sessions
          browser s                      | followed by a command     | opencli browser --help
          browser s get                  | It takes: text, title     | opencli browser get --help
          browser s stat --full          | Did you mean `state`      | opencli browser s state --full
          browser s snapshot             | Did you mean `state`      | opencli browser s state
          browser s snapshot -i          | Did you mean `state`      | opencli browser state --help
          browser s tab-list             | Did you mean `tab list`   | opencli browser s tab list
          browser s title                | Did you mean `get title`  | opencli browser s get title
          browser s get txet #a          | Did you mean `get text`   | opencli browser s get text '#a'
          browser s network claer        | `network clear`           | opencli browser s network clear
          --profile p browser s tabs     | `opencli tabs`            | opencli --profile p tabs
          browser s zzz                  | no command "zzz"          | opencli browser --help
          browser s state --ful          | Did you mean --full       | opencli browser state --help
          browser s fill 4 -x            | then --, then the text    | opencli browser fill --help
          browser s fill 4 --role        | --role needs a value      | opencli browser fill --help
          browser s fill 4 two words     | Quote text                | opencli browser fill --help
          """)
  void explainsAMistake(String line, String message, String hint) {
    Failure failure = refusal(line);

    assertThat(failure.message()).contains(message);
    assertThat(failure.detail("hint")).contains(hint);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "browser --session s state",
        "--session=s browser state",
        "browser s state --session t"
      })
  void refusesASessionOption(String line) {
    assertThat(refusal(line).message()).contains("no --session");
  }

  @Test
  void refusesAProfileThatIsEmptyOrTwo() {
    assertThat(refusal("--profile= tabs").message()).contains("--profile needs");
    assertThat(refusal("--profile a tabs --profile b").message()).contains("more than once");
  }

  @Test
  void doesNotEchoTextThatMayBeAPassword() {
    assertThat(Json.write(refusal("browser s fill 4 -Hunter2!").toFields()))
        .doesNotContain("Hunter2");
  }

  @Test
  void aWordThatIsNoSiteGetsASuggestion() {
    assertThat(run("tbas").ifNoSuchSite().orElseThrow().get().detail("hint"))
        .contains("opencli tabs");
    assertThat(run("snapshot").ifNoSuchSite().orElseThrow().get().message())
        .contains("browser <session> state");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "browser s get text --help",
        "browser get text -h",
        "help get text",
        "help browser get text",
        "browser help get text",
        "browser s help get text"
      })
  void helpNeedsNoSession(String line) {
    assertThat(grammar.parse(words(line)))
        .isEqualTo(new Line.Help(new Topic(true, List.of("get", "text")), false));
  }

  @Test
  void helpAndVersionComeAsJson() {
    assertThat(grammar.parse(words("browser --help -f json")))
        .isEqualTo(new Line.Help(Topic.BROWSER, true));
    assertThat(grammar.parse(words("--version --json"))).isEqualTo(new Line.Version(true));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ta                         | tabs
          browser w                  | work
          browser s ge               | get
          browser s get t            | text title
          browser s state --f        | --full
          browser s state --source a | ax
          browser s fill 4 t         |
          """)
  void completes(String line, String expected) {
    assertThat(new Candidates(grammar.tree()).after(words(line), () -> List.of("work", "mail")))
        .isEqualTo(expected == null ? List.of() : words(expected));
  }

  @Test
  void anyWordsGiveALineOrAUsageError() {
    List<String> pool =
        words(
            "browser s help state fill get text network clear handover run launch -- - --json --help -f json --profile --window= --role --full= =x -x @a --- snapshot  é");
    Random random = new Random(3);
    for (int round = 0; round < 20_000; round++) {
      List<String> line =
          new ArrayList<>(random.nextBoolean() ? List.of("browser", "s") : List.of());
      random.ints(random.nextInt(6), 0, pool.size()).mapToObj(pool::get).forEach(line::add);
      assertThat(new Candidates(grammar.tree()).after(line, List::of)).doesNotHaveDuplicates();
      try {
        if (grammar.parse(line) instanceof Line.Run run) {
          run.ifNoSuchSite()
              .ifPresent(mistake -> assertThat(mistake.get().message()).contains("no command"));
        }
      } catch (Failure failure) {
        assertThat(failure.code()).as("%s", line).isEqualTo(CommonError.USAGE_ERROR);
      }
    }
  }

  @Test
  void anyTextAfterTwoDashesArrivesWholeOnAnyThread() {
    IntStream.range(0, 5000)
        .parallel()
        .forEach(
            seed -> {
              String text =
                  new Random(seed)
                      .ints(seed % 9, 0, 12)
                      .mapToObj(n -> "-=@ \"'\\\n$%f,".substring(n, n + 1))
                      .collect(Collectors.joining());
              Args args =
                  grammar.parseStep("s", List.of("fill", "--role", text, "--", text)).args();
              assertThat(List.of(args.get(ROLE), args.get(TEXT))).containsOnly(text);
            });
  }

  @Test
  void aStepsNameMayBeInAnyCaseAndItsTextKeepsItsOwn() {
    assertThat(grammar.parseStep("s", List.of("FILL", "--role", "x", "Fill")).args().get(TEXT))
        .isEqualTo("Fill");
  }

  private static Command command(String name, Command.Scope scope, Param<?>... params) {
    return Command.named(name, scope, READ).params(params).runs(call -> Reply.json(name));
  }

  private static List<String> words(String line) {
    return List.of(line.split(" ", -1));
  }

  private Line.Run run(String line) {
    return (Line.Run) grammar.parse(words(line));
  }

  private Failure refusal(String line) {
    return catchThrowableOfType(Failure.class, () -> grammar.parse(words(line)));
  }
}
