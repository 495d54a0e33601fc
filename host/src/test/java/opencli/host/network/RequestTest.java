package opencli.host.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import opencli.host.failure.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest {
  private static final Headers FORM =
      new Headers(Map.of("Content-Type", "application/x-www-form-urlencoded"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://a.test:8/x;jsessionid=1?q=1 | ''| POST a.test:8/x
          https://a.test/i/graphql/abc/Timeline?v=1 | ''| Timeline
          https://a.test/graphql?operationName=Feed | ''| Feed
          https://a.test/api | {"query":"mutation Save($a: ID) { x }"} | Save
          https://a.test/gql | [{"operationName":"A"},{"operationName":"B"}] | A+B
          https://a.test/search | {"query":"query optimisation"} | POST a.test/search
          """)
  void namesRequests(String url, String body, String key) {
    Keys keys = new Keys();
    assertThat(keys.next("POST", url, Body.of(body))).isEqualTo(key);
    assertThat(keys.next("POST", url, Body.of(body))).isEqualTo(key + "#2");
  }

  @ParameterizedTest
  @CsvSource({
    "mail.example.co.uk, example.co.uk", ".example.com, example.com",
        "kit.github.io, kit.github.io",
    "a.app.localhost, app.localhost", "localhost, localhost", "127.0.0.1, 127.0.0.1"
  })
  void findsAHostsSite(String host, String site) {
    assertThat(TabSite.ofHost(host).domain()).isEqualTo(site);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ?a=%7e&p=1&p=2 | '' | p=x y | ?a=%7e&p=x%20y | ''
          '' | '' | p=1 | ?p=1 | ''
          ?v=%7B%22n%22:1%7D | '' | n=2 | ?v=%7B%22n%22%3A2%7D | ''
          '' | a=1 | b=2 | '' | a=1&b=2
          ?p=1 | p=1 | body.p=2 | ?p=1 | p=2
          '' | {"p":1,"v":{"p":1}} | p=2 | '' | {"p":2,"v":{"p":1}}
          '' | {"v":{"ids":[1,2]}} | ids[1]=5 | '' | {"v":{"ids":[1,5]}}
          '' | {"v":{}} | v.after=abc | '' | {"v":{"after":"abc"}}
          """)
  void setsAValueWhereItIs(
      String query, String body, String assignment, String newQuery, String newBody) {
    Outgoing edited = Edits.apply(request(query, body), assignment).request();
    assertThat(edited.url()).isEqualTo("https://a.test/" + newQuery);
    assertThat(edited.body().text()).isEqualTo(newBody);
  }

  @Test
  void refusesToGuessBetweenTwoPlaces() {
    assertThatThrownBy(() -> Edits.apply(request("?p=1", "p=1"), "p=2"))
        .hasMessageContaining("more than one place");
  }

  @Test
  void refusesAHeaderOfTwoLinesWithoutRepeatingIt() {
    assertThatThrownBy(() -> Headers.parse(List.of("A: secret\r\nB: 2")))
        .isInstanceOf(Failure.class)
        .hasMessageNotContaining("secret");
  }

  private static Outgoing request(String query, String body) {
    return new Outgoing("POST", "https://a.test/" + query, FORM, Body.of(body), true);
  }
}
