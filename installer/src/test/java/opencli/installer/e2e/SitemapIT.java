package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import opencli.installer.e2e.stage.Finished;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class SitemapIT extends Mapped {
  private static final String INBOX =
      """
      ---
      page_id: inbox
      url_patterns: [/]
      ---
      ## Visual anchors
      - a11y: `role=button name="Compose"`
      - text: "Nothing new" | "Unread"
      - selector_pattern: `form[name="search"]`
      - pattern: a list on the left

      ### action:compose
      do: click Compose
      """;
  private static final String PAGE =
      "<button id=b onclick=\"report('clicked')\">Compose</button><p>Unread<form name=search></form>";

  @Test
  void bindOpenAndStateTellOfTheSitemapAsItIsNow() {
    bind(PAGE);
    assertThat(agent.ok("state")).doesNotContain("sitemap");

    Path page = map("pages/inbox.md", INBOX);
    map("pages/other.md", "---\nurl_patterns: [/other]\n---\n### action:leave\ndo: back");
    workflow("[to]", "click Compose");

    assertThat(agent.ok("state"))
        .endsWith(
            "\nsitemap: app | page: inbox [unverified] | actions: compose | workflows: send(to) [unverified]");
    assertThat(agent.json("bind").at("/sitemap/paths/local").asText())
        .isEqualTo(page.getParent().getParent().toString());
    assertThat(newAgent().json("open", site.url("/")).at("/sitemap/available").asBoolean())
        .isTrue();
    assertThat(agent.ok("sitemap")).contains("click Compose").doesNotContain("leave");
  }

  @Test
  void aSelfHostedApplicationIsFoundByItsMarkupUnderAnyName() {
    map("pad", "SITE.md", "---\ndetect: ['meta[name=generator][content=Pad]', 'not css (']\n---\n");
    bindUrl(site.page("/pad", "<meta name=generator content=Pad>"));
    assertThat(agent.ok("state")).endsWith("sitemap: pad");

    assertThat(agent.json("open", site.page("/plain", "<p>Plain")).has("sitemap")).isFalse();
    agent.fails("no_sitemap", "sitemap");
  }

  @Test
  void verifyOnlyReadsAndMarksTheOverlay() {
    Path file = map("pages/inbox.md", INBOX);
    OwnerTab tab = bind(PAGE);

    JsonNode good = agent.json("sitemap", "verify");
    assertThat(good.path("found").asInt()).isEqualTo(3);
    assertThat(good.at("/unchecked/0/at").asText()).endsWith("inbox.md:9");
    assertThat(file).content().contains("last_verified: ");

    tab.eval("b.hidden = true");
    Finished drifted = agent.run("sitemap", "verify", "--timeout", "500");
    assertThat(drifted.status()).isOne();
    assertThat(drifted.tree().at("/missing/0/anchor").asText()).contains("Compose");
    assertThat(agent.ok("state")).contains("page: inbox [stale]");

    agent.ok("reload");
    agent.ok("sitemap", "verify");
    assertThat(file)
        .content()
        .doesNotContain("stale")
        .endsWith(INBOX.substring(INBOX.indexOf("## V")));
    agent.ok("sitemap", "stale", "compose", "--note", "opens a window now");
    assertThat(agent.ok("sitemap")).contains("opens a window now");
    site.never("clicked");
  }

  @Test
  void aSignInIsNotTakenForAChangedPage() {
    Path file = map("pages/inbox.md", INBOX);
    bind("<form><input name=user><input type=password><button>Enter</button></form>");

    agent.fails("sign_in_required", "sitemap", "verify", "--timeout", "500");

    assertThat(file).hasContent(INBOX);
  }

  @Test
  void theGmailSitemapSaysThatItIsUnverifiedAndCanBeChecked() {
    map("gmail", "SITE.md", "---\nhosts: [app.localhost]\n---\n");
    bindUrl(
        site.page(
                "/mail/u/1/",
                "<div role=button>Compose</div><a href=#inbox>Inbox 3</a><form role=search><input name=q></form><div role=main>Mail</div>")
            + "#inbox");

    assertThat(agent.json("bind").at("/sitemap/status").asText()).isEqualTo("unverified");
    assertThat(agent.json("sitemap", "verify").path("page").asText()).isEqualTo("list");
    assertThat(agent.ok("state")).contains("page: list |");
  }

  @Test
  void theShippedSitemapsAndANewOneHaveNoLintErrors() {
    opencli.ok("sitemap", "init", "intranet", "--url", "https://intra.example.com/");
    opencli.fails("sitemap_exists", "sitemap", "init", "intranet");
    opencli.fails("usage_error", "sitemap", "init", "../up");

    assertThat(opencli.json("sitemap", "show", "intra.example.com").path("site").asText())
        .isEqualTo("intranet");
    assertThat(opencli.ok("sitemap", "lint")).contains("errors: 0").doesNotContain("fragile");
  }

  @Test
  void lintFindsEachStepThatWouldNotRun() {
    workflow(
        "{pin: {secret: true, default: '1234'}}", "fill #to {too}\nclik Send\nclick Send --nth x");

    Finished lint = opencli.run("sitemap", "lint", "app");

    assertThat(lint.status()).isOne();
    assertThat(lint.out())
        .contains(
            "send.md:3: error secret",
            "send.md:6: error schema: {too}",
            "send.md:7: error schema",
            "send.md:8: error schema: --nth")
        .doesNotContain("1234");
  }
}
