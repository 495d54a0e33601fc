package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import opencli.host.json.Json;
import opencli.installer.e2e.stage.Answer;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectIT extends EndToEnd {
  /** A virtual list with a fixed pool of elements. The test supplies label, height and paint. */
  private static final String RECYCLER =
      """
      <div id="box" style="height: 400px; overflow: auto"><div id="space" style="position: relative"></div></div>
      <script>
        %s
        const tops = [0];
        for (let i = 0; i < 120; i++) tops.push(tops[i] + height(i));
        space.style.height = tops[120] + 'px';
        const pool = Array.from({length: 24}, () => space.appendChild(document.createElement('div')));
        const draw = () => {
          const first = Math.min(96, Math.max(0, tops.findIndex(top => top > box.scrollTop) - 3));
          for (let i = first; i < first + 24; i++) {
            const row = pool[i %% 24];
            if (row.item === i) continue;
            Object.assign(row, {item: i, className: 'row'});
            row.style.cssText = `position: absolute; height: ${height(i)}px; transform: translateY(${tops[i]}px)`;
            paint(row, i);
          }
        };
        box.onscroll = draw;
        draw();
        box.scrollTop = 900;
      </script>
      """;

  private JsonNode collect(String... words) {
    return agent.json(
        Stream.of(List.of("collect"), List.of(words), List.of("--wait", "400"))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  private static List<String> texts(JsonNode reply) {
    return reply.path("items").findValuesAsText("text");
  }

  private static List<String> rows(int count) {
    return IntStream.range(0, count).mapToObj(i -> "Row " + i).toList();
  }

  private static void assertCollected(JsonNode reply, List<String> texts, String stop) {
    assertThat(texts(reply)).hasToString(texts.toString());
    assertThat(reply.path("stopped_because").asText()).isEqualTo(stop);
  }

  @Test
  void recycledRowsThatAllReadAlikeAndVaryInHeightAreEachKeptOnce() {
    bind(
        RECYCLER.formatted(
            "const height = i => 20 + i * 7 % 45, paint = row => row.textContent = 'Coffee';"));
    owner.lookAway();

    assertCollected(collect(".row", "--scroll"), Collections.nCopies(120, "Coffee"), "end");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "row.textContent = 'Loading…'",
        "row.textContent = ''",
        "/* keeps its old text */"
      })
  void rowsThatFillInLateAreWaitedFor(String meanwhile) {
    bind(
        RECYCLER.formatted(
            "const height = () => 30, paint = (row, i) => { %s; setTimeout(() => { if (row.item === i) row.textContent = 'Row ' + i; }, 120); };"
                .formatted(meanwhile)));

    assertCollected(collect(".row", "--scroll"), rows(120), "end");
  }

  @Test
  void rowsThatKeepTheirOldTextAfterTheJumpToTheTopAndFillInOneByOneAreWaitedFor() {
    bind(
        RECYCLER.formatted(
            "const height = () => 30, paint = (row, i) => setTimeout(() => { if (row.item === i) row.textContent = 'Row ' + i; }, i % 2 * 150);"));
    agent.ok("wait", "text", "Row 49");

    assertCollected(collect(".row", "--scroll"), rows(120), "end");
  }

  @Test
  void aFeedWhoseServerIsSlowerThanTheWaitIsReadToItsEnd() {
    site.on("/more", Answer.json("{}").afterMillis(600));
    bind(
        """
        <ul id="list"></ul><p id="end">End</p><footer style="height: 1500px">Footer</footer>
        <script>
          let n = 0;
          const add = () => { for (let i = 0; i < 40; i++) list.insertAdjacentHTML('beforeend', `<li style="height: 40px">Row ${n++}`); };
          add();
          new IntersectionObserver(([seen]) => seen.isIntersecting && n < 120 && fetch('/more').then(add)).observe(end);
        </script>
        """);
    owner.lookAway();

    assertCollected(collect("li", "--scroll"), rows(120), "end");
  }

  @Test
  void agGridIsReadWholeInABackgroundTab() {
    bind(TableIT.AG_GRID);
    site.expect("rendered");
    owner.lookAway();

    JsonNode reply = collect(".ag-row", "--scroll", "--field", "name=[col-id=name]");

    assertThat(reply.path("items").findValuesAsText("name"))
        .containsExactlyElementsOf(
            IntStream.range(0, 500).mapToObj(i -> "N" + (i >= 100 && i < 140 ? 100 : i)).toList());
  }

  @Test
  void pagesAreTurnedByARefAndEqualPagesAreKept() {
    site.on(
        "/list",
        visit -> {
          int page = Integer.parseInt(visit.parameter("p"));
          String next = page < 3 ? "<a href='?p=%d'>Next</a>".formatted(page + 1) : "";
          return Answer.html(
              next
                  + "<p><a href='/item'>Same</a><p><a href='/item'>%s</a></p>"
                      .formatted(page < 3 ? "Same" : "Last")
                  + next);
        });
    bindUrl(site.url("/list?p=1"));

    JsonNode reply =
        collect("p", "--next", agent.ref("Next"), "--field", "link=a@href", "--field", "none=b");

    assertCollected(reply, List.of("Same", "Same", "Same", "Same", "Same", "Last"), "control_gone");
    assertThat(reply.at("/items/0").toString())
        .isEqualTo(
            "{\"text\":\"Same\",\"link\":\"%s\",\"none\":null}".formatted(site.url("/item")));
  }

  @ParameterizedTest
  @CsvSource({
    "'page = Math.min(2, page + 1)', no_change",
    "'page = (page + 1) % 3', repeated_page",
    "'next.disabled = ++page === 2', control_disabled"
  })
  void aPagerThatRedrawsLateGivesEachPageOnce(String turn, String stop) {
    bind(
        """
        <ul id="list"></ul><button id="next">Next</button>
        <script>
          let page = 0;
          const draw = () => list.innerHTML = [0, 1].map(i => `<li>Row ${2 * page + i}`).join('');
          next.onclick = () => { %s; list.innerHTML += ''; setTimeout(draw, 150); };
          draw();
        </script>
        """
            .formatted(turn));

    assertCollected(collect("li", "--next", "Next"), rows(6), stop);
  }

  @Test
  void loadMoreThatRedrawsTheWholeListKeepsEqualRows() {
    bind(
        """
        <ul id="list"></ul><button id="more">Load more</button>
        <script>
          let n = 0;
          const draw = () => { list.innerHTML = '<li>Fee'.repeat(n += 50); more.hidden = n === 150; };
          more.onclick = () => { report('pressed'); more.hidden = true; setTimeout(draw, 150); };
          draw();
        </script>
        """);

    assertCollected(
        collect("li", "--more", "Load more"), Collections.nCopies(150, "Fee"), "control_gone");
    site.expectExactly("pressed", true, true);
  }

  @Test
  void anEndlessListStopsAtTheLimitAndKeepsItsItemsWhenCutShort() throws IOException {
    bind(
        """
        <ul id="list"></ul><button id="more">More</button>
        <script>
          let n = 0;
          (more.onclick = () => { list.insertAdjacentHTML('beforeend', `<li>Row ${n++}<li>Row ${n++}`); if (n === 10) report('far'); })();
        </script>
        """);
    assertCollected(collect("li", "--more", "More", "--limit", "3"), rows(3), "limit");

    Running running =
        agent.start("collect", "li", "--more", "More", "--wait", "400", "--out", "rows.json");
    site.expect("far");
    running.interrupt();
    JsonNode reply = running.finish().tree();

    JsonNode saved = Json.MAPPER.readTree(Path.of(reply.path("path").asText()).toFile());
    assertCollected(saved, rows(Math.max(8, reply.path("count").asInt())), "cancelled");
  }

  @Test
  void wrongNamesAreNeverTakenForAnEmptyOrFinishedList() {
    bind(
        "<li>One</li><button onclick=\"report('pressed')\">Next</button><button onclick=\"report('pressed')\">Next</button>");

    agent.fails("selector_not_found", "collect", ".row", "--wait", "100");
    agent.fails("usage_error", "collect", "li", "--field", "title");
    assertCollected(collect("li", "--next", "Onward"), List.of("One"), "control_not_found");
    agent.fails("selector_ambiguous", "collect", "li", "--next", "Next", "--wait", "100");
    site.never("pressed");
  }
}
