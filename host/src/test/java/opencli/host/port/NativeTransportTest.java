package opencli.host.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import opencli.host.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeTransportTest {
  private static List<byte[]> framesOf(byte[] message) throws IOException {
    ByteArrayOutputStream wire = new ByteArrayOutputStream();
    new NativeTransport(InputStream.nullInputStream(), wire).send(message);
    NativeTransport reader = reading(wire.toByteArray());
    List<byte[]> frames = new ArrayList<>();
    for (var frame = reader.receive(); frame.isPresent(); frame = reader.receive()) {
      frames.add(frame.get());
    }
    return frames;
  }

  private static NativeTransport reading(byte[] wire) {
    return new NativeTransport(new ByteArrayInputStream(wire), OutputStream.nullOutputStream());
  }

  private static byte[] header(int length) {
    return ByteBuffer.allocate(4).order(ByteOrder.nativeOrder()).putInt(length).array();
  }

  @Test
  void aMessageAtChromesLimitIsOneFrame() throws IOException {
    byte[] message = new byte[1_048_576];
    assertThat(framesOf(message)).containsExactly(message);
  }

  @ParameterizedTest
  @ValueSource(ints = {1_048_577, 2 * 720 * 1024, 5_000_000})
  void aLongerOneIsSplitIntoFramesThatFit(int length) throws IOException {
    byte[] message = new byte[length];
    new Random(length).nextBytes(message);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    List<byte[]> frames = framesOf(message);

    for (int i = 0; i < frames.size(); i++) {
      assertThat(frames.get(i).length).isLessThanOrEqualTo(1_048_576);
      JsonNode part = Json.MAPPER.readTree(frames.get(i));
      assertThat(part.path("last").asBoolean()).isEqualTo(i == frames.size() - 1);
      joined.write(part.path("part").binaryValue());
    }
    assertThat(joined.toByteArray()).isEqualTo(message);
  }

  @Test
  void theLargestFrameFromChromeIsReadAndALargerOneRefusedUnread() throws IOException {
    int limit = 64 * 1024 * 1024;
    assertThat(reading(Arrays.copyOf(header(limit), limit + 4)).receive().orElseThrow().length)
        .isEqualTo(limit);
    assertThatThrownBy(() -> reading(header(limit + 1)).receive())
        .hasMessageContaining("over Chrome's limit");
    assertThatThrownBy(() -> reading(header(-1)).receive()).hasMessageContaining("4294967295");
  }

  @Test
  void aCutStreamGivesItsWholeFramesAndNeverAPartOfOne() throws IOException {
    Random random = new Random(7);
    for (int round = 0; round < 2000; round++) {
      byte[] body = new byte[random.nextInt(40)];
      random.nextBytes(body);
      byte[] frame =
          ByteBuffer.allocate(4 + body.length).put(header(body.length)).put(body).array();
      int cut = random.nextInt(frame.length);
      NativeTransport reader =
          reading(ByteBuffer.allocate(frame.length + cut).put(frame).put(frame, 0, cut).array());

      assertThat(reader.receive().orElseThrow()).isEqualTo(body);
      if (cut == 0) {
        assertThat(reader.receive()).isEmpty();
      } else {
        assertThatThrownBy(reader::receive).hasMessageContaining("inside a frame");
      }
    }
  }
}
