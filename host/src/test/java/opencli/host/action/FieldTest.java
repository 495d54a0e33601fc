package opencli.host.action;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldTest {
  private static Field input(String actual, boolean autocomplete) {
    return new Field("input", actual, false, autocomplete, false, false, null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    5551234567        | +1 (555) 123-4567 | true
    (555) 123-4567    | 5551234567        | true
    4111 1111         | 41111111          | true
    de89370400        | DE89 3704 00      | true
    1234.5            | $1,234.5          | true
    12                | 12.00 kg          | true
    0309              | 03/09/____        | true
    'a@b.c, d@e.f'    | d@e.f             | true
    ''                | __/__             | true
    12.50             | 1250              | false
    -5                | 5                 | false
    ada@example.com   | adaexample.com    | false
    secret!           | secret            | false
    abc               | aabbcc            | false
    new               | oldnew            | false
    new               | newold            | false
    'Byron, Ada'      | Byron Ada         | false
    Berlin            | Berl              | false
    ''                | old               | false
    """)
  void typedTextMayBeFormattedButNotChanged(String typed, String actual, boolean kept) {
    assertThat(input(actual, false).keeps(typed)).isEqualTo(kept);
  }

  @Test
  void anAutocompleteMayFinishTheWord() {
    assertThat(input("Berlin", true).keeps("Berl")).isTrue();
  }
}
