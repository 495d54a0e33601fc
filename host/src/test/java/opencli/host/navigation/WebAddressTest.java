package opencli.host.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebAddressTest {
  @ParameterizedTest
  @CsvSource({
    "example.com/a?b,https://example.com/a?b",
    "localhost:3000,http://localhost:3000",
    "app.localhost,http://app.localhost",
    "127.0.0.1:8080/x,http://127.0.0.1:8080/x",
    "' HTTP://Example.com ',HTTP://Example.com"
  })
  void completesWhatPeopleType(String typed, String url) {
    assertThat(WebAddress.complete(typed)).contains(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:///etc/passwd",
        "javascript:alert(1)",
        "chrome://settings",
        "view-source:http://a.b",
        "data:text/html,x",
        "http://",
        "inbox",
        ""
      })
  void refusesAnythingButTheWeb(String typed) {
    assertThat(WebAddress.complete(typed)).isEmpty();
  }
}
