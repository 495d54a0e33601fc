package opencli.host.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import opencli.host.failure.Failure;
import opencli.host.progress.Cancellation;
import opencli.host.progress.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
  private static Sandbox.Outcome run(String script) {
    return new Sandbox(script, call -> "{\"value\": {\"title\": \"天气 😀\"}}")
        .run(Progress.unattended(Duration.ofSeconds(60)));
  }

  @Test
  void textCrossesTheBoundaryUnchanged() {
    assertThat(run("return await page.title() + ' é\\n'").value().asText()).isEqualTo("天气 😀 é\n");
  }

  @Test
  void scriptsShareNothing() {
    run("globalThis.left = 1; Array.prototype.left = 1");

    assertThat(run("return typeof left + typeof [].left").value().asText())
        .isEqualTo("undefinedundefined");
  }

  @Test
  void anErrorNamesItsLine() {
    assertThat(run("1;\n2;\nnull.x").thrown())
        .satisfies(
            thrown -> {
              assertThat(thrown.message()).startsWith("TypeError");
              assertThat(thrown.line()).isEqualTo(3);
            });
    assertThat(run("return (").thrown().message()).startsWith("SyntaxError");
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 26, 1 << 22, 1 << 12})
  void memoryIsCapped(int size) {
    assertThatThrownBy(
            () -> run("const all = []; for (;;) all.push(new ArrayBuffer(" + size + "))"))
        .hasMessageContaining("64 MB");
  }

  @Test
  void endlessRecursionIsAnErrorOfTheScript() {
    assertThatThrownBy(() -> run("const f = () => 1 + f(); f()"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("nested too deeply");
  }

  @Test
  void aPromiseThatNeverSettlesIsNoSuccess() {
    assertThatThrownBy(() -> run("await new Promise(() => {})"))
        .hasMessageContaining("nothing will ever settle");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (;;) try { for (;;); } catch {}",
        "for (;;) await 0",
        "/(a+)+$/.test('a'.repeat(50) + 'b')"
      })
  void aCancelledScriptIsStopped(String endless) {
    Cancellation cancellation = new Cancellation();
    Sandbox sandbox =
        new Sandbox(
            "page.title();" + endless,
            call -> {
              cancellation.cancel();
              return "{\"value\": {}}";
            });

    assertThatThrownBy(() -> sandbox.run(Progress.byDefault(Duration.ofSeconds(60), cancellation)))
        .hasMessageContaining("cancelled");
  }
}
