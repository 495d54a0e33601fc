package opencli.host.history;

import static org.assertj.core.api.Assertions.assertThat;

import opencli.host.command.Args;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Invocation;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "target | #save | #save",
        "target | a > b | \"a > b\"",
        "text | hunter2 | [redacted]",
        "added-later | hunter2 | [redacted]",
        "key | Enter | Enter",
        "key | Control+a | Control+a",
        "key | h | [redacted]",
        "key | Shift+H | [redacted]",
        "url | https://kit:pw@a.test/inbox?q=x#y | https://a.test/inbox",
        "url | /api/me?sig=x | /api/me",
        "url | data:text/html,secret | data:"
      })
  void keepsOnlyWhatNamesSomething(String param, String word, String kept) {
    assertThat(kept(Param.positional(param, ""), word)).isEqualTo(kept);
  }

  @Test
  void aSecretIsMaskedUnderAnyName() {
    assertThat(kept(Param.option("name", "").asSecret(), "x")).isEqualTo("--name [redacted]");
  }

  @Test
  void anArgumentStaysOnOneShortLine() {
    assertThat(kept(Param.positional("target", ""), "a\n\u001b[2J" + "b".repeat(1_000_000)))
        .doesNotContain("\n", "\u001b")
        .hasSizeLessThan(200);
  }

  private static String kept(Param<?> param, String word) {
    Command command =
        Command.named("x", Scope.PAGE, Access.WRITE).params(param).runs(call -> Reply.json(true));
    return Arguments.of(new Invocation(command, "s", Args.NONE.with(param.name(), word)));
  }
}
