package opencli.host.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileChoiceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # running | default | asked | command | starting | chosen
          a         |         |       | state   | false    | a
          a b       |         |       | state   | false    | profile_required
          a b       | b       |       | state   | false    | b
          a b       | a       | work  | state   | false    | b
          a         |         | work  | state   | false    | profile_disconnected
          a         | b       |       | state   | false    | a
          a         | b       |       | bind    | false    | profile_disconnected
          a c       | b       |       | state   | false    | profile_disconnected
          a         | b       |       | state   | true     | wait
          a         |         | b     | state   | true     | wait
          """)
  void chooses(
      String running,
      String saved,
      String asked,
      String command,
      boolean starting,
      String expected) {
    ProfileChoice choice =
        new ProfileChoice(
            new ProfileNames(1, Map.of("work", "b"), saved),
            List.of(running.split(" ", -1)),
            () -> starting);
    String outcome;
    try {
      outcome = choice.choose(Optional.ofNullable(asked), command).orElse("wait");
    } catch (Failure failure) {
      outcome = failure.code().code();
    }
    assertThat(outcome).isEqualTo(expected);
  }

  @Test
  void namesAreKeptWithOneAliasForEachProfile() {
    Home home = new Home(folder);
    ProfileNames.load(home).withAlias("a", "old").withAlias("a", "new").withDefault("a").save(home);

    assertThat(ProfileNames.load(home)).isEqualTo(new ProfileNames(1, Map.of("new", "a"), "a"));
  }

  @Test
  void aFileSavedWithAByteOrderMarkIsRead() throws IOException {
    Files.writeString(
        folder.resolve("profiles.json"), "\uFEFF{\"version\":1,\r\n\"defaultProfile\":\"a\"}\r\n");

    assertThat(ProfileNames.load(new Home(folder)).defaultProfile()).isEqualTo("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "{", "{\"version\":2}"})
  void aDamagedFileIsNeverTakenForNoDefault(String content) throws IOException {
    Files.writeString(folder.resolve("profiles.json"), content);

    assertThatThrownBy(() -> ProfileNames.load(new Home(folder)))
        .hasMessageContaining("profiles.json");
  }
}
