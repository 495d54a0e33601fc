package opencli.host.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChordTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "Enter Enter Enter 13 0",
        "enter Enter Enter 13 0",
        "Esc Escape Escape 27 0",
        "A A KeyA 65 0",
        "Control+A a KeyA 65 2",
        "ctrl+shift+k K KeyK 75 10",
        "Cmd+Option+Down ArrowDown ArrowDown 40 5",
        "+ + Equal 187 0",
        "Control++ + Equal 187 2",
        "Shift+1 ! Digit1 49 8",
        "[ [ BracketLeft 219 0",
        "` ` Backquote 192 0",
        "F12 F12 F12 123 0",
        "é é '' 0 0"
      })
  void readsKeysAsPeopleWriteThem(
      String text, String key, String code, int keyCode, int modifiers) {
    Chord chord = Chord.parse(text).orElseThrow();
    assertThat(
            List.of(
                chord.key().key(), chord.key().code(), chord.key().keyCode(), chord.modifiers()))
        .isEqualTo(List.of(key, code, keyCode, modifiers));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hello", "a+b", "Control+", "Enter+Shift", "++a", "\n"})
  void refusesWhatIsNoKey(String text) {
    assertThat(Chord.parse(text)).isEmpty();
  }
}
