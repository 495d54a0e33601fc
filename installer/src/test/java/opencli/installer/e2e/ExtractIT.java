package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Finished;
import org.junit.jupiter.api.Test;

class ExtractIT extends EndToEnd {
  private String content(String... flags) {
    return agent
        .json(Stream.concat(Stream.of("extract"), Stream.of(flags)).toArray(String[]::new))
        .path("content")
        .asText();
  }

  @Test
  void theMainContentBecomesMarkdown() {
    bind(
        """
        <header>Site banner</header><nav>Menu</nav>
        <main><form>
          <article><header><h1>Q3 <em>report</em></h1></header>
            <p>See <a href="/a(1)">the <b>plan</b></a>, snake_case and &lt;script&gt;.<button>Share</button></p>
            <ol start="3"><li>three<ul><li>inner</li></ul></li><li>four</li></ol>
            <pre><code class="language-sh">a  *b*
        c</code></pre>
            <div style="white-space: pre-wrap">one
        two</div>
            <table><tr><th>A<th>B<tr><td rowspan="2">x|y<td><p>1<p>2<tr><td>3</table>
          </article><aside>Advert</aside>
        </form></main><footer>Imprint</footer>
        """);

    assertThat(content())
        .isEqualTo(
            """
        # Q3 *report*

        See [the **plan**](%s), snake_case and \\<script>.

        3. three
           - inner
        4. four

        ```sh
        a  *b*
        c
        ```

        one \s
        two

        | A | B |
        | --- | --- |
        | x\\|y | 1 2 |
        |  | 3 |"""
                .formatted(site.url("/a%281%29")));
  }

  @Test
  void unseenTextAndSecretsStayOut() {
    bind(
        """
        <p>Shown</p>
        <p hidden>no1</p><p style="opacity:0">no2</p><p style="position:absolute;left:-9999px">no3</p>
        <p style="font-size:0">no4</p><p style="color:#fff">no5</p><details><summary>More</summary>no6</details>
        <p style="visibility:hidden">no7 <b style="visibility:visible">Back</b></p><p aria-hidden="true">no8</p>
        <input type="password" value="no9"><textarea>no10</textarea><iframe hidden srcdoc="no11"></iframe>
        <p><span style="position:absolute;clip:rect(0,0,0,0)">no12</span><span aria-hidden="true">$12.99</span></p>
        <a href="/reset?access_token=no13abcdef">Reset</a>
        """);

    assertThat(content())
        .contains("Shown", "More", "Back", "$12.99", "Reset")
        .doesNotContainPattern("no\\d");
  }

  @Test
  void shadowRootsAndFramesAreReadInPlaceUnderTrustedTypes() {
    site.page(
        "/inner", "<p>Cross-site</p><iframe src='http://third.localhost:{PORT}/deep'></iframe>");
    site.page("/deep", "<p>Deep</p>");
    site.page("/same", "<p>Same-site</p>");
    site.on(
        "/",
        Answer.html(
                """
        <p>First</p>
        <div><template shadowrootmode="closed"><p>Shadow <slot></slot></p></template>slotted</div>
        <iframe src="%s"></iframe><p>Between</p><iframe src="/same"></iframe><p>Last</p>
        """
                    .formatted(site.url("other", "/inner")))
            .header("Content-Security-Policy", "require-trusted-types-for 'script'"));
    bindUrl(site.url("/"));

    Eventually.passes(
        () ->
            assertThat(content().split("\n\n", -1))
                .containsExactly(
                    "First",
                    "Shadow slotted",
                    "Cross-site",
                    "Deep",
                    "Between",
                    "Same-site",
                    "Last"));
    assertThat(content("--frame", "/deep")).isEqualTo("Deep");
  }

  @Test
  void chunksComeFromOneConversionAndAddUpToIt() {
    bind(
        "<main>"
            + "<p>Some words in a paragraph 😀.</p>".repeat(30)
            + "</main><script>when('change', () => document.body.prepend('New', document.querySelector('p').remove() ?? ''))</script>");
    String whole = content();
    JsonNode chunk = agent.json("extract", "--chunk-size", "400");
    StringBuilder joined = new StringBuilder(chunk.path("content").asText());
    site.cue("change");

    while (!chunk.path("next_start_char").isNull()) {
      chunk =
          agent.json(
              "extract", "--chunk-size", "400", "--start", chunk.path("next_start_char").asText());
      joined.append(chunk.path("content").asText());
    }

    assertThat(joined).hasToString(whole);
    assertThat(chunk.path("selector").isNull()).isTrue();
    assertThat(content()).hasSizeLessThan(whole.length());
  }

  @Test
  void wrongUsageHasOpenClisCodes() {
    bind("<p>Text</p>");

    agent.fails("invalid_selector", "extract", "--selector", "p[");
    agent.fails("invalid_chunk_size", "extract", "--chunk-size", "0");
    agent.fails("invalid_start", "extract", "--start", "x");
    Finished missing = agent.run("extract", "--selector", "#no", "--timeout", "100");
    missing.fails("selector_not_found");
    assertThat(missing.status()).isEqualTo(2);
  }

  @Test
  void webReadWaitsForFetchedTextAndLeavesNoSession() {
    site.on("/text", Answer.text("text/plain", "Fetched later").afterMillis(200));
    String url =
        site.page(
            "/",
            "<h1>Title</h1><p id=p></p><script>fetch('/text').then(r => r.text()).then(t => p.textContent = t)</script>");

    assertThat(opencli.ok("web", "read", "--url", url)).isEqualTo("# Title\n\nFetched later");
    opencli.fails(
        "invalid_selector", "web", "read", "--url", url, "--wait-for", "h1", "--selector", "p[");
    assertThat(opencli.ok("sessions")).doesNotContain("web-read");
  }
}
