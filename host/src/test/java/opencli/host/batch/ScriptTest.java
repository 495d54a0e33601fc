package opencli.host.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static final String AWKWARD = "ab1 \t\n'\"\\|#=;&{}[]$`-天😀";

  @Test
  void quotesAsAShellDoesAndExpandsNothing() {
    assertThat(words("fill 'a b' \"c \\\"d\\\" \\n\" e\\ f '' $HOME* a'b'\"c\""))
        .containsExactly("fill", "a b", "c \"d\" \\n", "e f", "", "$HOME*", "abc");
  }

  @Test
  void aHashStartsACommentOnlyFirstOrBeforeASpace() {
    assertThat(words("#note\n  # more\nclick #send # it's last")).containsExactly("click", "#send");
  }

  @Test
  void onlyBareBarsSeparateAlternatives() {
    assertThat(read("click a||click '||' ||\n  true").get(0).alternatives())
        .containsExactly(List.of("click", "a"), List.of("click", "||"), List.of("true"));
  }

  @Test
  void aResultIsNamedByABareEqualsSign() {
    assertThat(read("sum = get text h1\nkeys '='"))
        .extracting(Step::name)
        .containsExactly("sum", null);
  }

  @Test
  void stepsKnowTheLineThatTheyStartOn() {
    assertThat(read("\nfill 1 'a\nb'\nclick \\  \n 2\nback"))
        .containsExactly(
            new Step(2, null, List.of(List.of("fill", "1", "a\nb"))),
            new Step(4, null, List.of(List.of("click", "2"))),
            new Step(6, null, List.of(List.of("back"))));
  }

  @Test
  void aFileFromWindowsReadsTheSame() {
    String clean = "fill 1 'a\nb'\n\nclick 2\n";
    assertThat(read("\uFEFF" + clean.replace("\n", "\r\n"))).isEqualTo(read(clean));
  }

  @Test
  void anArrayHoldsLinesOrLiteralWords() {
    assertThat(read("\uFEFF [[\"fill\", 12, \"it's || 1.50\", 1.50], \"a || b\"]"))
        .containsExactly(
            new Step(1, null, List.of(List.of("fill", "12", "it's || 1.50", "1.50"))),
            new Step(2, null, List.of(List.of("a"), List.of("b"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "back\nfill 1 it's\nfill 2 it's",
        "back\nfill 1 \"open",
        "back\nclick 1 && click 2",
        "back\n|| click 1",
        "back\nx =",
        "[\"back\", [[\"click\"]]]",
        "[\"back\", null]",
        "[\"back\",\n[\"click\" 1]]"
      })
  void aMistakeIsRefusedWithItsLine(String script) {
    assertThat(catchThrowableOfType(Failure.class, () -> read(script)).detail("line")).contains(2);
  }

  @Test
  void refusesWhatIsPastALimitOrNotText() {
    assertThat(read("back\n".repeat(Script.MAX_STEPS))).hasSize(Script.MAX_STEPS);
    assertThatThrownBy(() -> read("back\n".repeat(Script.MAX_STEPS + 1)))
        .hasMessageContaining("10,000");
    assertThatThrownBy(() -> read("a ".repeat(Script.MAX_WORDS + 1))).hasMessageContaining("1,000");
    assertThatThrownBy(() -> Script.read(new byte[Script.MAX_BYTES + 1]))
        .hasMessageContaining("8 MiB");
    assertThatThrownBy(() -> read("[".repeat(100_000))).isInstanceOf(Failure.class);
    assertThatThrownBy(() -> Script.read(new byte[] {'a', (byte) 0xe9}))
        .hasMessageContaining("UTF-8");
  }

  @Test
  void anyWordsSurviveBeingSpelledAndReadAgain() {
    Random random = new Random(4);
    for (int round = 0; round < 5_000; round++) {
      List<String> words = new ArrayList<>(List.of("fill"));
      IntStream.range(0, random.nextInt(4)).forEach(unused -> words.add(noise(random, 8)));
      Step step = new Step(1, random.nextBoolean() ? "x" : null, List.of(words, words));
      assertThat(read(step.spelled())).as(step.spelled()).containsExactly(step);
    }
  }

  @Test
  void noiseIsReadOrRefusedAsWrongUsage() {
    Random random = new Random(5);
    for (int round = 0; round < 20_000; round++) {
      String text = (round % 4 == 0 ? "[" : "") + noise(random, 30);
      try {
        assertThat(read(text)).flatMap(Step::alternatives).noneMatch(List::isEmpty);
      } catch (Failure refused) {
        assertThat(refused.code()).as(text).isEqualTo(CommonError.USAGE_ERROR);
      }
    }
  }

  private static String noise(Random random, int most) {
    int[] alphabet = AWKWARD.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(most), 0, alphabet.length)
        .forEach(i -> text.appendCodePoint(alphabet[i]));
    return text.toString();
  }

  private static List<String> words(String line) {
    return read(line).get(0).alternatives().get(0);
  }

  private static List<Step> read(String text) {
    return Script.read(text.getBytes(UTF_8));
  }
}
