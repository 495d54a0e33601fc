package opencli.host.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodyReadingTest {
  private static JsonNode json(String text) {
    return Body.of(text.replace('\'', '"')).json().orElseThrow();
  }

  @Test
  void aShapeMergesTheItemsOfArrays() {
    assertThat(Shape.of(json("{'a':[{'id':1,'x':null},{'id':2,'x':'s','odd key':[]}],'e':{}}")))
        .hasToString(
            "{$=object, $.a=array(2), $.a[0]=object, $.a[0].id=number, $.a[0].x=null|string, $.a[0][\"odd key\"]=array(0), $.e=object(empty)}");
  }

  @Test
  void aShapeIsBounded() {
    ObjectNode wide = Json.MAPPER.createObjectNode();
    IntStream.range(0, 5000).forEach(i -> wide.put("k" + i, i));
    assertThat(Json.write(Shape.of(wide))).hasSizeLessThan(2200).contains("(truncated)");
  }

  @Test
  void everyPathOfAShapePicksItsValue() {
    Random random = new Random(3);
    for (int round = 0; round < 500; round++) {
      StringBuilder key = new StringBuilder();
      random.ints(random.nextInt(6), 32, 127).forEach(key::appendCodePoint);
      JsonNode root = Json.tree(Map.of(key.toString(), List.of(Map.of(key.toString(), round))));
      String deepest = List.copyOf(Shape.of(root).keySet()).get(3);
      assertThat(JsonPath.parse(deepest).pick(root).asInt()).as(deepest).isEqualTo(round);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a[*].n | [1,2]",
        "a[].n | [1,2]",
        ".a.1.n | 2",
        "$.a[-1] | {\"n\":2}",
        "none[*].n | []"
      })
  void pathsMayBeSpelledLoosely(String path, String picked) {
    assertThat(JsonPath.parse(path).pick(json("{'a':[{'n':1},{'n':2}],'none':[]}")))
        .hasToString(picked);
  }

  @Test
  void aWrongPathSaysWhatIsThere() {
    assertThatThrownBy(() -> JsonPath.parse("a.b").pick(json("{'a':{'c':1}}")))
        .isInstanceOfSatisfying(
            Failure.class,
            failure -> assertThat(failure.detail("available")).contains(List.of("c")));
    assertThatThrownBy(() -> JsonPath.parse("a[")).hasMessageContaining("is not a path");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFF", ")]}'\n", "for (;;);", ""})
  void jsonIsFoundBehindItsPrefixesAndKeepsItsDigits(String prefix) {
    assertThat(Body.of(prefix + "[0.10,12345678901234567890.123456789]").json().orElseThrow())
        .hasToString("[0.10,12345678901234567890.123456789]");
  }

  @Test
  void eventsAreReadWhereverTheBytesAreSplit() {
    byte[] bytes = ": hi\r\nevent: a\r\ndata: 天\r\ndata:2\r\n\r\ndata: x\n\n".getBytes(UTF_8);
    for (int cut = 0; cut < bytes.length; cut++) {
      List<String> events = new ArrayList<>();
      EventStream stream = new EventStream((name, data) -> events.add(name + "=" + data));
      stream.feed(Arrays.copyOf(bytes, cut));
      stream.feed(Arrays.copyOfRange(bytes, cut, bytes.length));
      assertThat(events).containsExactly("a=天\n2", "message=x");
    }
  }
}
