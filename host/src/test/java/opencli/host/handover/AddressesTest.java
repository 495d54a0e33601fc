package opencli.host.handover;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
      */inbox https://app.test/inbox true
      */inbox https://app.test/inbox?folder=1#top true
      */inbox https://app.test/inbox;jsessionid=1 true
      */inbox https://id.test/auth?redirect_uri=https://app.test/inbox false
      */inbox https://id.test/#/login?next=/inbox false
      */inbox https://id.test/#next=/inbox false
      *app.test* https://id.test/auth?redirect_uri=https%3A%2F%2Fapp.test%2F false
      *mail* https://id.test/auth?service=mail false
      *#inbox https://app.test/mail/#inbox true
      */inbox https://app.test/#/inbox?page=2 true
      */inbox?tab=* https://app.test/inbox?tab=2 true
      */inbox?tab=* https://id.test/auth?next=/inbox?tab=2 false
      *task=mail* https://app.test/?_task=mail true
      *task=mail* https://id.test/auth?next=/?_task=mail false
      *?task=mail https://id.test/auth?next=/?task=mail false
      *?task=mail https://app.test/?task=mail true
      */cb?next=/a https://app.test/cb?next=/a true
      """)
  void aGlobIsNotMetByAParameterThatNamesTheDestination(String glob, String url, boolean met) {
    assertThat(Addresses.matches(glob, url)).isEqualTo(met);
  }

  @Test
  void noGlobOfADestinationMatchesAProviderThatCarriesIt() {
    Random random = new Random(4);
    for (int i = 0; i < 2000; i++) {
      String destination =
          "https://app.test/m" + random.nextInt(99) + (random.nextBoolean() ? "?box=7" : "");
      String glob =
          "*"
              + destination.substring(random.nextInt("https://app.test/".length()))
              + (random.nextBoolean() ? "*" : "");
      String provider =
          "https://id.example/login" + "?#".charAt(random.nextInt(2)) + "to=" + destination;
      assertThat(Addresses.matches(glob, destination)).as(glob).isTrue();
      assertThat(Addresses.matches(glob, provider)).as("%s at %s", glob, provider).isFalse();
    }
  }

  @Test
  void onlyValuesThatTheCallerNamedAreShown() {
    assertThat(Addresses.masked("https://app.test/?task=mail&who=kit#code=$1", "*task=mail*"))
        .isEqualTo("https://app.test/?task=mail&who=[redacted]#code=[redacted]");
  }
}
