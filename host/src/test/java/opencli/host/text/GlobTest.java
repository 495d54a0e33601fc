package opencli.host.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class GlobTest {
  @Test
  void agreesWithARegularExpression() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      String pattern = word(random, "ab.*");
      String text = word(random, "ab.");
      assertThat(new Glob(pattern).matches(text))
          .as("%s on %s", pattern, text)
          .isEqualTo(text.matches(pattern.replace(".", "\\.").replace("*", ".*")));
    }
  }

  private static String word(Random random, String alphabet) {
    return random
        .ints(random.nextInt(7), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
