package opencli.host.extract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ChunkTest {
  @Test
  void aChunkEndsAtALateParagraphBreakButNotAnEarlyOne() {
    assertThat(Chunk.of("a".repeat(88) + "\n\nb\n" + "c".repeat(50), 0, 100).end()).isEqualTo(90);
    assertThat(Chunk.of("a".repeat(50) + "\n\n" + "c".repeat(100), 0, 100).end()).isEqualTo(100);
    assertThat(Chunk.of("short", 99, 100)).isEqualTo(new Chunk(5, 5));
  }

  @Test
  void chunksCoverAnyTextAndSplitNoCharacter() {
    Random random = new Random(5);
    List<String> pieces = List.of("😀", "😀😀😀", "word ", "\n", "\n\n", "天");
    for (int round = 0; round < 200; round++) {
      String text =
          random
              .ints(400, 0, 1 + random.nextInt(pieces.size()))
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      int size = 100 + random.nextInt(100);
      for (int start = 0; start < text.length(); ) {
        Chunk chunk = Chunk.of(text, start, size);
        assertThat(chunk.start()).isEqualTo(start);
        assertThat(chunk.end() - start).isBetween(1, size);
        assertThat(Character.isHighSurrogate(text.charAt(chunk.end() - 1))).isFalse();
        start = chunk.end();
      }
    }
  }
}
