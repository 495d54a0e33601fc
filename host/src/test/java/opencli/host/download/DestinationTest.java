package opencli.host.download;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DestinationTest {
  @Test
  void anyProposedNameBecomesOneVisibleFileInTheFolder() {
    Random random = new Random(8);
    List<String> pieces =
        List.of("..", "/", "\\", ".", " ", "\0", "\n", "a", "天".repeat(50), "C:", "\u202E", "-");
    Path folder = Path.of("folder");
    for (int round = 0; round < 2000; round++) {
      String proposed =
          random
              .ints(random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      String name = Destination.safeName(proposed);
      assertThat(name).matches("[^.\\-/\\\\\\p{C}][^/\\\\\\p{C}]*");
      assertThat(name.getBytes(UTF_8)).hasSizeLessThan(250);
      assertThat(folder.resolve(name.replace('天', 'x')).normalize()).hasParentRaw(folder);
    }
  }
}
