package opencli.host.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import org.junit.jupiter.api.Test;

class CommandTest {
  private static final Param<String> LABEL = Param.option("label", "");
  private static final Param<Integer> NTH = Param.option("nth", Param.Type.COUNT, "");
  private static final Param<String> TARGET = Param.positional("target", "").unless(List.of(LABEL));
  private static final Param<String> FILES = Param.positional("files", "").repeated();
  private static final Command UPLOAD =
      Command.named("upload", Scope.PAGE, Access.WRITE)
          .params(TARGET, FILES, LABEL, NTH)
          .runs(call -> Reply.json(""));

  @Test
  void anOptionStandsInForItsPositional() {
    assertThat(UPLOAD.bind(Args.NONE, List.of("4", "a", "b")).all(FILES)).containsExactly("a", "b");
    assertThat(UPLOAD.bind(Args.NONE.with("label", "CV"), List.of("4", "a")).all(FILES))
        .containsExactly("4", "a");
  }

  @Test
  void eachFaultInTheArgumentsIsNamed() {
    Args whole = Args.NONE.with("target", "4").with("files", "a");
    UPLOAD.check(whole);

    assertThatThrownBy(() -> UPLOAD.check(Args.NONE.with("target", "4")))
        .hasMessageContaining("needs <files>");
    assertThatThrownBy(() -> UPLOAD.check(whole.with("label", "CV")))
        .hasMessageContaining("<target> more than once, or in two ways");
    assertThatThrownBy(() -> UPLOAD.check(whole.with("nth", "-1")))
        .hasMessageContaining("--nth must be a whole number");
    assertThatThrownBy(() -> UPLOAD.check(whole.with("colour", "red")))
        .hasMessageContaining("no parameter \"colour\"");
  }
}
