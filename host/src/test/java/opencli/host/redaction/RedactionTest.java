package opencli.host.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import opencli.host.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          https://a.test/x?access_token=S3&page=2 | https://a.test/x?access_token=[redacted]&page=2
          https://a.test/#id_token=S3&state=ok | https://a.test/#id_token=[redacted]&state=ok
          https://a.test/#/in?apiKey=S3 | https://a.test/#/in?apiKey=[redacted]
          https://kit:S3@a.test/ | https://kit:[redacted]@a.test/
          /in?user%5Bpassword%5D=a)b'c&u=kit | /in?user%5Bpassword%5D=[redacted]&u=kit
          /a;jsessionid=S3 | /a;jsessionid=[redacted]
          /cb?code=4%2F0AbCd123xyz | /cb?code=[redacted]
          /f?X-Amz-Signature=ab12 | /f?X-Amz-Signature=[redacted]
          /f?t=eyJhbGciOiJIUzI1.eyJzdWIiOiIx.c2ln | /f?t=[redacted]
          /go?next=/in?token=S3 | /go?next=/in?token=[redacted]
          /go?next=%2Fin%3Ftoken%3DS3%26a%3D1 | /go?next=%2Fin%3Ftoken%3D[redacted]%26a%3D1
          /q?v=%7B%22password%22%3A%22S3%22%7D | /q?v=%7B%22password%22%3A%22[redacted]%22%7D
          See [this](/r?token=S3), then go. | See [this](/r?token=[redacted]), then go.
          <a href="/r?a=1&amp;sid=S3">x</a> | <a href="/r?a=1&amp;sid=[redacted]">x</a>
          """)
  void masksCredentialsInUrls(String text, String masked) {
    assertThat(Redaction.urls(text)).isEqualTo(masked);
    assertThat(Redaction.urls(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://mail.test/u/0/#inbox/FMfcgzQXJWDsKmzRtvLpXw",
        "/s?q=password&author=kit&code=US&key=PROJ-12&keyword=token&session=morning",
        "/list?pageToken=CiAKGjBpNDd2Nmp2&token_type=bearer&max_tokens_used=3&token=",
        "Write to kit@a.test or see https://a.test/@kit",
        "if (a&&token==b) password = input",
        "{\"token\": \"a value that eval returned\"}"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertThat(Redaction.urls(text)).isSameAs(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "login failed, password=S3cr3t user=kit",
        "{\"refresh_token\": \"S3cr3t\", \"user\": \"kit\"",
        "x = \"{\\\"clientSecret\\\":\\\"S3cr3t\\\",\\\"user\\\":\\\"kit\\\"}\"",
        "{user: 'kit', apiKey: 'S3cr3t'}",
        "kit sent Authorization: Bearer S3cr3t",
        "kit sent\nCookie: theme=dark; id=S3cr3t",
        "kit's token: S3cr3t",
        "<input value=\"S3cr3t\" type=hidden><input value=kit>",
        "<meta content='S3cr3t' name='csrf-token'>kit",
        "<user>kit</user><wsse:Password Type=\"text\">S3cr3t</wsse:Password>",
        "kit\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\nS3cr3t\r\n--b",
        "kit pushed with ghp_S3cr3t0123456789abcdef",
      })
  void masksCredentialsInLogsAndMarkup(String text) {
    assertThat(Redaction.text(text)).doesNotContain("S3cr3t").contains("kit", Redaction.MASK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SyntaxError: Unexpected token: expected a value",
        "Basic information about the bearer of this letter",
        "Your password: must have 8 characters",
        "{\"code\": \"E_QUOTA_12345\", \"tokens\": 12}"
      })
  void leavesOrdinaryLogLinesAlone(String text) {
    assertThat(Redaction.text(text)).isEqualTo(text);
  }

  @Test
  void masksJsonByNameAndKeepsTheRest() throws IOException {
    String body =
        """
        {"user":{"name":"kit","password":"a b","pin":1234,"has_password":true},"total_tokens":7,\
        "nextPageToken":"abc123","fields":[{"name":"otp","value":"9"},{"name":"to","value":"x"}],\
        "token":{"value":"v","expires":60,"type":"bearer"},"session":{"title":"Keynote 2024"}}\
        """;
    assertThat(new Redactor().json(Json.MAPPER.readTree(body)).toString())
        .isEqualTo(body.replaceAll("\"a b\"|1234|\"9\"|\"v\"", "\"[redacted]\""));
  }

  @Test
  void masksHeadersAndWhereTheirValuesComeBack() {
    Redactor redactor = new Redactor();
    assertThat(redactor.header("Authorization", "Bearer abc-12345")).isEqualTo("Bearer [redacted]");
    assertThat(redactor.header("cookie", "user=kit-2024; sid=s%2F77881"))
        .isEqualTo("user=[redacted]; sid=[redacted]");
    assertThat(redactor.header("Set-Cookie", "x=h-990011; Path=/; HttpOnly"))
        .isEqualTo("x=[redacted]; Path=/; HttpOnly");
    assertThat(redactor.header("X-Request-Id", "req-42")).isEqualTo("req-42");
    assertThat(redactor.text("kit-2024 sent abc-12345, s/77881 and h-990011"))
        .isEqualTo("kit-2024 sent [redacted], [redacted] and [redacted]");
  }

  @Test
  void noGeneratedUrlKeepsItsSecretOrLosesItsData() {
    Random random = new Random(5);
    List<String> names =
        List.of("token", "API_KEY", "user[password]", "clientSecret", "X-Auth-Token");
    for (int round = 0; round < 2000; round++) {
      StringBuilder noise = new StringBuilder();
      random.ints(random.nextInt(12), 32, 300).forEach(noise::appendCodePoint);
      String pair =
          URLEncoder.encode(names.get(random.nextInt(names.size())), UTF_8)
              + "="
              + URLEncoder.encode(noise + "MARK" + noise, UTF_8);
      String url =
          "https://a.test/p" + List.of("?", "?a=1&", "#", "#/r?").get(random.nextInt(4)) + pair;
      for (int depth = random.nextInt(3); depth > 0; depth--) {
        url = "https://b.test/?next=" + URLEncoder.encode(url, UTF_8);
      }
      assertThat(Redaction.urls("Go to " + url + "&kept=1 now"))
          .doesNotContain("MARK")
          .endsWith("&kept=1 now");
    }
  }

  /** Quadratic work on these would take hours, and a recursive pattern would overflow the stack. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "?a=",
        "?key=",
        "a:\"",
        "a=\"\\\"",
        "<input ",
        "<a>",
        "://@",
        "eyJ-",
        "Bearer ",
        "a",
        "auth:",
        "?a=%253D"
      })
  void survivesRepetitiveText(String unit) {
    assertThat(Redaction.text(unit.repeat(100_000) + " ?token=S3")).endsWith(Redaction.MASK);
  }
}
