package opencli.installer.sites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.Map;
import java.util.function.Consumer;
import opencli.installer.e2e.stage.Owner;

record DokuWikiChecks(DokuWiki app) implements CheckedSite {
  @Override
  public String sitemap() {
    return "dokuwiki";
  }

  @Override
  public void signIn(Owner owner) {
    app.openSignedIn(owner);
  }

  @Override
  public Map<String, Consumer<Round>> checks() {
    return Map.of(
        "search",
        this::search,
        "source",
        this::source,
        "edit",
        this::edit,
        "history",
        this::history);
  }

  private void search(Round round) {
    String page = "page" + Integer.toHexString(round.word().hashCode());
    app.save(page, round.body(), "Seeded");

    assertThat(round.run("query=" + round.word()).path("results").asText())
        .contains(page)
        .doesNotContain("onboarding");
  }

  private void source(Round round) {
    app.save(round.word(), round.body(), "Seeded");

    assertThat(round.run("page=" + round.word()).path("text").asText())
        .isEqualTo(app.text(round.word()));
  }

  private void edit(Round round) {
    int before = app.summaries("releases").size();

    round.run("page=releases", "text=" + round.body(), "summary=" + round.subject());

    assertThat(app.text("releases")).isEqualTo(round.body());
    assertThat(app.summaries("releases")).hasSize(before + 1).endsWith(round.subject());
  }

  private void history(Round round) {
    app.save(round.word(), "First", "Created");
    app.save(round.word(), "Second", round.subject());

    assertThat(round.run("page=" + round.word()).path("revisions").asText())
        .containsSubsequence(Lists.reverse(app.summaries(round.word())));
  }
}
