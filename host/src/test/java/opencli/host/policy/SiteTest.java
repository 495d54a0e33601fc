package opencli.host.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {
  @ParameterizedTest
  @CsvSource({
    "Example.COM, example.com",
    "' *.example.com ', example.com",
    "example.com., example.com",
    "HTTPS://user:pw@example.com:443/a?next=http://b.test, example.com",
    "localhost:3000, localhost:3000",
    "bücher.example, xn--bcher-kva.example",
    "[::1]:8080, [::1]:8080"
  })
  void readsASiteAsPeopleWriteIt(String word, String site) {
    assertThat(Site.parse(word)).map(Site::toString).hasValue(site);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "*",
        "a b",
        "a.test,b.test",
        "file:///etc",
        "ftp://a.test",
        "a..test",
        "a.test:99999",
        "a.test:x"
      })
  void refusesWhatIsNotOneSite(String word) {
    assertThat(Site.parse(word)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "https://ok.test@bank.test/, bank.test",
    "https://bank.test\\@ok.test/, bank.test",
    "https://bank.test#@ok.test/, bank.test",
    "https://bank.test./, bank.test",
    "blob:https://bank.test/1234, bank.test"
  })
  void findsTheHostThatChromeWouldContact(String url, String site) {
    assertThat(Site.ofUrl(url)).map(Site::toString).hasValue(site);
  }

  @Test
  void coversSubdomainsButNotLookalikes() {
    Site bank = Site.of("bank.test");
    assertThat(bank.covers(Site.of("www.bank.test:8443"))).isTrue();
    assertThat(bank.covers(Site.of("mybank.test"))).isFalse();
    assertThat(bank.covers(Site.of("bank.test.evil.test"))).isFalse();
    assertThat(Site.of("bank.test:8443").covers(bank)).isFalse();
  }

  @Test
  void anyWordIsRefusedOrReadsBackTheSame() {
    Random random = new Random(6);
    List<String> pieces =
        List.of(
            "a", "B", ".", ":", "/", "@", "*", "80", "7", "[", "]", "ü", "\\", "#", " ", "http://");
    for (int run = 0; run < 20_000; run++) {
      String word =
          random
              .ints(random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Site.parse(word)
          .ifPresent(site -> assertThat(Site.parse(site.toString())).as(word).hasValue(site));
    }
  }
}
