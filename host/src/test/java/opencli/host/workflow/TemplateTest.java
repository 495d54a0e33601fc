package opencli.host.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import opencli.host.batch.Placeholders;
import opencli.host.command.Args;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
  private static final String VALUE = "a\"] b/&'{y}$1";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          fill     | WRITE    | value  | {x}               | a"] b/&'{y}$1
          fill     | WRITE    | value  | {{x}} {z} {x}     | {x} {z} a"] b/&'{y}$1
          open     | NAVIGATE | url    | /s?q={x}          | /s?q=a%22%5D%20b%2F%26%27%7By%7D%241
          open     | NAVIGATE | url    | {x}/{y}           | a"] b/&'{y}$1/%2C7
          open     | NAVIGATE | url    | /{y:raw}          | /,7
          click    | WRITE    | target | [id="{y}"]        | [id="\\00002c \\000037 "]
          click    | WRITE    | name   | Delete {y}        | Delete ,7
          eval     | CODE     | js     | f('{y}')          | f('\\u002c7')
          wait xhr | READ     | regex  | {x}               | a"\\] b/&'\\{y\\}\\$1
          """)
  void aValueIsEscapedForWhereItLands(
      String name, Command.Access access, String param, String word, String filled) {
    Command command =
        Command.named(name, Command.Scope.PAGE, access)
            .params(Param.positional(param, ""))
            .runs(call -> Reply.json(""));
    Map<String, String> values = Map.of("x", VALUE, "y", ",7");

    Args args =
        Template.fill(
            new Invocation(command, "s", Args.NONE.with(param, word)),
            used -> Optional.ofNullable(values.get(used)));

    assertThat(args.words()).isEqualTo(Map.of(param, List.of(filled)));
  }

  @Test
  void anyTextCanBeMadeLiteral() {
    Random random = new Random(7);
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(10), 0, 5)
          .forEach(i -> text.append(List.of("{", "}", "x", ":raw", "$").get(i)));

      assertThat(
              Template.fill(
                  Placeholders.literal(text.toString()),
                  name -> Optional.of("!"),
                  UnaryOperator.identity()))
          .isEqualTo(text.toString());
    }
  }
}
