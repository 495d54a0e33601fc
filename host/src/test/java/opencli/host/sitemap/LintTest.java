package opencli.host.sitemap;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import opencli.host.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LintTest {
  @Test
  void givesTheLineOfEachKindOfProblem(@TempDir Path root) {
    Shelf shelf = Shelf.in(root);
    shelf.local(
        "mail",
        "SITE.md",
        "---\nschema_version: 2\nsite: mail\nlast_verified: March\n---\n- /a → pages/gone.md");
    shelf.local(
        "mail",
        "pages/inbox.md",
        """
        ---
        schema_version: 1.1
        page_id: inbox
        url_patterns: [/inbox]
        purpose: the list
        last_verified: 2030-01-29
        ---
        ## Visual anchors
        - selector_pattern: `tr:nth-child(3)`
        - selector_pattern: `.x7f`
        - selector_pattern: `tr.message[data-id]`
        ### action:open
        do: click 12 || click --role row --nth 1
        recover: action:open in pages/inbox.md, else pitfall:none
        evidence: curl -H 'Authorization: Bearer a1b2c3d4e5f6g7h8'
        ### action:open
        ### action:empty
        """);

    List<Problem> found =
        Lint.check(shelf.site("mail"), shelf.library().today(), site -> List.of());

    assertThat(found)
        .map(each -> Path.of(each.file()).getFileName() + ":" + each.line() + " " + each.rule())
        .containsExactly(
            "SITE.md:2 schema",
            "SITE.md:4 schema",
            "SITE.md:6 dead_reference",
            "inbox.md:6 age",
            "inbox.md:9 fragile_selector",
            "inbox.md:10 fragile_selector",
            "inbox.md:13 fragile_selector",
            "inbox.md:14 dead_reference",
            "inbox.md:15 secret",
            "inbox.md:16 schema",
            "inbox.md:17 schema");
    assertThat(Json.write(found)).doesNotContain("a1b2c3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password: swordfish",
        "fill --label Password hunter2",
        "fill '#password' 'open sesame'",
        "open https://ada:hunter2@mail.example/",
        "GET /api?access_token=9f8e7d6c5b4a3210",
        "Cookie: sid=31d4d96e407aad42",
        "-----BEGIN RSA PRIVATE KEY-----"
      })
  void findsASecret(String line) {
    assertThat(SecretScan.finds(line)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fill --label Password {password}",
        "  password: {description: Yours, secret: true}",
        "    secret: true",
        "  password:",
        "the link has `?how=up&auth=<csrf>&id=<id>`",
        "open /login?token={token}",
        "needs the `auth_token` cookie",
        "auth_strategy: COOKIE_API"
      })
  void passesProseAndPlaceholders(String line) {
    assertThat(SecretScan.finds(line)).isFalse();
  }
}
