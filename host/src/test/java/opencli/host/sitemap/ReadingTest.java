package opencli.host.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import opencli.host.json.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest {
  private static final String PAGE =
      """
      ---
      page_id: inbox
      url_patterns:
        - https://mail.example/<user>/inbox
      purpose: 007
      last_verified: 2030-02-20
      ---
      ## Visual anchors
      - a11y: `role=main` + `role=region name="All" | "Unread"`
      - text: tabs `"Primary"` / `"Social"` (see `pitfall:language`)
      - testid: `[data-testid="star|unstar"]`, not `starInline`
      - selector_pattern (id-anchored): `a[id="up_<id>"]`, `tr[id="<id>"] + tr`
      - selector_pattern: the URL `/inbox` has its own route
      - pattern: two `tr` for each message

      ## Actions
      ```yaml
      ### action:archive
      pre: a message is open
      do: click Archive
      ```

      ### action:reply
      - **Preconditions:**
        - assert visible Reply
        - signed in
      - **Do:**
        1. click Reply
        2. keys Enter
      - Postconditions: wait text Draft
      ---

      <!--
      ### action:retired
      do: click Old
      -->

      ### action:search
      ~~~steps
      # not a heading
      fill Search {query}
      ~~~
      """;

  private Shelf shelf;

  @BeforeEach
  void shelve(@TempDir Path root) {
    shelf = Shelf.in(root);
  }

  @Test
  void readsActionsInEachOfTheirForms() {
    shelf.local("mail", "pages/inbox.md", PAGE);
    Entry page = shelf.page("mail", "inbox");

    assertThat(page.text("purpose")).contains("007");
    assertThat(Json.write(page.items("action").stream().map(Item::toFields).toList()))
        .isEqualTo(
            """
            [{"id":"archive","pre":"a message is open","do":"click Archive"},\
            {"id":"reply","pre":"assert visible Reply; signed in","do":"click Reply; keys Enter","post":"wait text Draft"},\
            {"id":"search","do":"# not a heading\\nfill Search {query}"}]\
            """);
    assertThat(page.items("action").get(1).field("do"))
        .extracting(Line::number)
        .containsExactly(28, 29);
  }

  @Test
  void takesFromAnchorsOnlyWhatCanBeLookedFor() {
    shelf.local("mail", "pages/inbox.md", PAGE);

    assertThat(Anchor.of(shelf.page("mail", "inbox")))
        .map(
            anchor ->
                anchor.needs().stream()
                    .map(
                        need -> need.stream().map(probe -> new TreeMap<>(probe.options())).toList())
                    .toList()
                    .toString())
        .containsExactly(
            "[[{role=main}], [{name=All, role=region}, {name=Unread, role=region}]]",
            "[[{text=Primary}, {text=Social}]]",
            "[[{testid=star}, {testid=unstar}]]",
            "[[{css=a[id^=\"up_\"]}], [{css=tr[id] + tr}]]",
            "[]",
            "[]");
  }

  @Test
  void aFileAsPeopleSaveItReadsTheSame() {
    shelf.local("clean", "pages/inbox.md", PAGE);
    String saved =
        PAGE.replace("page_id: inbox", "Page_ID: Inbox")
            .replace("### action:r", "### Action: R")
            .replace("~~~steps", "~~~Steps");
    shelf.local("saved", "Pages/INBOX.MD", "\uFEFF\r\n" + saved.replace("\n", "\r\n"));

    assertThat(describe("saved")).isEqualTo(describe("clean"));
  }

  @Test
  void theOverlayWinsByIdFieldByField() {
    shelf.shipped("mail", "pages/inbox.md", PAGE);
    shelf.local(
        "mail",
        "pages/mine.md",
        "---\npage_id: inbox\npurpose: mine\n---\n### action:archive\ndo: keys e\n### action:search\ndo: keys /");
    Entry page = shelf.page("mail", "inbox");

    assertThat(shelf.site("mail").all(Kind.PAGE)).hasSize(1);
    assertThat(page.text("purpose")).contains("mine");
    assertThat(page.texts("url_patterns")).hasSize(1);
    assertThat(page.items("action"))
        .map(item -> item.text("pre") + ">" + item.text("do") + item.steps())
        .containsExactly(
            "a message is open>keys e[]",
            ">keys /[]",
            "assert visible Reply; signed in>click Reply; keys Enter[]");
  }

  @Test
  void aBrokenOverlayIsNotPassedOverForTheShippedFile() {
    shelf.shipped(
        "mail", "workflows/send-mail.md", "---\nworkflow_id: send\n---\n```steps\nclick Send\n```");
    shelf.local("mail", "workflows/send-mail.md", "---\nworkflow_id: send\nintent: a: b\n---\n");

    Entry workflow = shelf.site("mail").entry(Kind.WORKFLOW, "send").orElseThrow();
    assertThatThrownBy(workflow::requireReadable).hasMessageContaining("send-mail.md:3: ");
  }

  @Test
  void aSplitPageAndASingleFileAreRead() {
    shelf.local("mail", "pages/inbox/index.md", PAGE);
    shelf.local("mail", "pages/inbox/actions/more.md", "### action:star\ndo: click Star");
    shelf.local("mail", "pages/inbox.draft.md", "### action:guess\ndo: click Guess");
    Shelf.write(
        shelf.root().resolve("sites/small/sitemap.md"),
        "---\nsite: tiny.example\n---\n### pitfall:slow\n- symptom: waits");

    assertThat(shelf.site("mail").items("action"))
        .map(Item::id)
        .containsExactlyInAnyOrder("archive", "reply", "search", "star");
    assertThat(shelf.site("tiny.example").items("pitfall"))
        .map(item -> item.text("symptom"))
        .containsExactly("waits");
  }

  @ParameterizedTest
  @CsvSource({
    "https://www.x.com/home, birds",
    "https://api.x.com:8443/, birds",
    "https://mail.x.com/, mail",
    "https://birds.co.uk/, birds",
    "http://a.birds.localhost:81/, birds",
    "http://localhost:8080/, dev",
    "http://localhost:9090/, ''",
    "https://notx.com/, ''",
    "https://x.com.other.example/, ''",
    "https://x.com@other.example/, ''",
    "https://birds.other.com/, ''",
    "about:blank, ''"
  })
  void findsASiteByItsHostsThenByItsDomainsName(String url, String site) {
    shelf.shipped("birds", "SITE.md", "---\nsite: x.com\n---\n");
    shelf.local("mail", "SITE.md", "---\nsite: Mail\nhosts: [Mail.X.com]\n---\n");
    shelf.local("dev", "SITE.md", "---\nurl: http://localhost:8080/app/\n---\n");

    assertThat(
            shelf
                .library()
                .at(Address.of(url), selectors -> Optional.empty())
                .map(Site::name)
                .orElse(""))
        .isEqualTo(site);
  }

  @ParameterizedTest
  @CsvSource({
    "https://x.com/<handle>, https://www.x.com/ada/?ref=1, true",
    "https://x.com/<handle>, https://x.com/ada/likes, false",
    "https://x.com/<handle>, https://x.com/, false",
    "https://x.com/, https://y.com/, false",
    "x.com/item?id={id}, http://x.com:81/item?p=2&id=7, true",
    "/item?id={id}, http://x.com/item?uid=7, false",
    "?_task=mail&_mbox={box}, http://h/rc/?_mbox=a/b&_task=mail, true",
    "doku.php?do=edit, http://h/wiki/doku.php?id=a&do=edit, true",
    "*/inbox, http://h/u/0/inbox, true",
    "/users/:id, http://h/users/7, true",
    "/m/#search/{q}, http://h/m/#search/a/b, false",
    "https://*.x.com/*, https://a.x.com/b/c, true"
  })
  void matchesOnlyThePartsThatAPatternHas(String pattern, String url, boolean matches) {
    assertThat(new UrlPattern(pattern).matches(Address.of(url))).isEqualTo(matches);
  }

  @Test
  void theMostLiteralPatternNamesThePage() {
    shelf.local("x", "pages/home.md", "---\nurl_patterns: /home\n---\n");
    shelf.local("x", "pages/profile.md", "---\nurl_patterns: ['/<handle>']\n---\n");

    assertThat(shelf.site("x").pageAt(Address.of("https://x.com/home")).map(Entry::id))
        .contains("home");
  }

  @Test
  void anEditCountsAtOnceEvenWithTheSameSizeAndTime() throws IOException {
    Path file = shelf.local("x", "pages/a.md", "---\npurpose: one\n---\n");
    FileTime written = Files.getLastModifiedTime(file);
    assertThat(shelf.page("x", "a").text("purpose")).contains("one");

    Files.setLastModifiedTime(Files.writeString(file, "---\npurpose: two\n---\n"), written);

    assertThat(shelf.page("x", "a").text("purpose")).contains("two");
  }

  @Test
  void whatIsPastALimitIsRefusedAndNestingDoesNotOverflow() {
    assertThat(problem("x".repeat(SitemapFile.MAX_BYTES + 1))).contains("256 KiB");
    assertThat(problem("---\na: " + "[".repeat(50_000) + "\n---\n")).contains("front matter");
    assertThat(problem("---\na: &a [x]\nb: [*a, *a]\n---\n")).contains("alias");
    assertThat(problem("---\na: 1\na: 2\n---\n")).contains("Duplicate");
    assertThat(problem("```steps\nclick Send")).contains("not closed");
    assertThat(problem(">".repeat(100_000) + "\n" + "- ".repeat(50_000) + "x")).isEmpty();
  }

  @Test
  void aDamagedFileIsReadOrReportedAndNeverThrows() {
    Random random = new Random(6);
    List<String> pieces =
        List.of(
            "---\n",
            "```",
            "```steps\n",
            "\n### action:",
            "`",
            "\"",
            ": ",
            "\r",
            "\t",
            "[",
            "{",
            "<",
            "*",
            "&",
            "!",
            "\0",
            "\u2028",
            "- ",
            "> ",
            "\n",
            "<!--",
            "İ");
    for (int round = 0; round < 1_500; round++) {
      StringBuilder text = new StringBuilder(PAGE);
      for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(8), pieces.get(random.nextInt(pieces.size())));
      }
      SitemapFile file =
          SitemapFile.parse(Path.of("p.md"), "pages/p.md", true, text.toString().getBytes(UTF_8));
      Site site = new Site(new Roots("x", Path.of("x"), List.of(), List.of()), List.of(file));
      new Summary(site, shelf.library().today())
          .on(site.pageAt(Address.of("https://mail.example/a/inbox")));

      assertThat(Lint.check(site, shelf.library().today(), unused -> List.of()))
          .as(text.toString())
          .allMatch(found -> found.line() >= 1 && found.line() <= text.length());
    }
  }

  private static String problem(String text) {
    Problem found =
        SitemapFile.parse(Path.of("p.md"), "p.md", true, text.getBytes(UTF_8)).unreadable();
    return found == null ? "" : found.message();
  }

  private String describe(String name) {
    Site site = shelf.site(name);
    return Json.write(
        new Summary(site, shelf.library().today())
            .on(site.entry(Kind.PAGE, "inbox"))
            .asMap()
            .get("page"));
  }
}
