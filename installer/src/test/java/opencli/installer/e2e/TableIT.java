package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import org.junit.jupiter.api.Test;

class TableIT extends EndToEnd {
  /** 500 rows, of which 40 read alike, in a grid that pins a column and recycles its rows. */
  static final String AG_GRID =
      """
      <div id="grid" style="height: 600px; width: 700px"></div>
      <script src="/lib/ag-grid-community/dist/ag-grid-community.min.js"></script>
      <script>
        agGrid.createGrid(grid, {
          columnDefs: [{field: 'name', pinned: 'left'}, {field: 'city'}],
          rowData: Array.from({length: 500}, (_, i) => ({name: 'N' + (i >= 100 && i < 140 ? 100 : i), city: 'Oslo'})),
          onFirstDataRendered: () => report('rendered'),
        });
      </script>
      """;

  private static String cells(JsonNode table) {
    return (table.path("columns") + " " + table.path("rows")).replace('"', '\'');
  }

  @Test
  void mergedCellsAreNullAndEmptyOnesAreNot() {
    bind(
        """
        <table><tr><td><table id="small"><tr><th>K<td>v</table>
          <table>
            <thead><tr><th rowspan="2">Item<th colspan="2">Price<tr><th>Net<th>Gross</thead>
            <tfoot><tr><th scope="row">Sum<td colspan="2">9</tfoot>
            <tbody><tr><td rowspan="0">a<br>b<td><td><input value="7"><i hidden>no</i>
              <tr><td style="display:none">no<td><input type="password" value="no"><td><select><option>no<option selected>yes</select>
          </table></table>
        """);

    JsonNode table = agent.json("table");

    assertThat(cells(table))
        .isEqualTo(
            "['Item','Price / Net','Price / Gross'] [['a b','','7'],[null,'••••','yes'],['Sum','9',null]]");
    assertThat(table.path("coverage")).hasToString("{\"status\":\"unknown\",\"rows\":3}");
    assertThat(cells(agent.json("table", "#small td"))).isEqualTo("[] [['K','v']]");
  }

  @Test
  void coverageNamesWhatIsMissing() {
    bind(
        """
        <div><table><tr><th>N<th>M<tr><td>1<td>a<tr hidden><td>2<td>b<tr><td>3<td>c<tr><td>4<td>d
          <tr style="height: 3000px"><td></table><a href="?page=2">Next</a></div>
        """);

    JsonNode table = agent.json("table", "--offset", "1", "--limit", "1");

    assertThat(cells(table)).isEqualTo("['N','M'] [['3','c']]");
    assertThat(table.path("coverage").toString())
        .contains("incomplete", "--offset 2", "hides 1", "scrolled to", "Next");
  }

  @Test
  void theLargestTableCanBeInAFrameAndHaveADetachedHeader() {
    site.page(
        "/inner",
        """
        <style>td, th { width: 80px }</style>
        <div><table><thead><tr><th>A<th>B</table></div><div><table><tr><td>1<td>2<tr><td>3<td>4</table></div>
        """);
    bind(
        "<table><tr><td>x<td>y</table><iframe src='http://other.localhost:{PORT}/inner'></iframe>");

    Eventually.passes(
        () -> assertThat(cells(agent.json("table"))).isEqualTo("['A','B'] [['1','2'],['3','4']]"));
  }

  @Test
  void aSavedCsvHoldsNoFormulaAndNoCredential() throws IOException {
    bind(
        "<table><tr><th>=A<th>B<tr><td>=cmd|'/c calc'!A1<td>-12.5<tr><td>a,\"b\"<td>https://x.test/?token=abc123def</table>");

    Path file = Path.of(agent.json("table", "--out", "Rows.CSV").path("path").asText());

    assertThat(Files.readString(file))
        .isEqualTo(
            """
        "'=A","B"
        "'=cmd|'/c calc'!A1","-12.5"
        "a,""b\"\"\","https://x.test/?token=[redacted]"
        """)
        .isEqualTo(agent.ok("table", "--format", "csv") + "\n");
  }

  @Test
  void agGridIsReadAsFarAsItIsRenderedAndSaysSo() {
    bind(AG_GRID);
    site.expect("rendered");
    owner.lookAway();

    JsonNode table = agent.json("table");

    assertThat(cells(table)).startsWith("['Name','City'] [['N0','Oslo'],['N1','Oslo'],");
    assertThat(table.at("/coverage/status").asText()).isEqualTo("incomplete");
    assertThat(table.at("/coverage/total").asInt()).isEqualTo(500);
  }

  @Test
  void aPageWithoutATableIsAnError() {
    bind("<p>Text</p><table hidden><tr><td>1</table>");

    agent.fails("not_found", "table", "--timeout", "100");
    agent.fails("not_visible", "table", "table", "--timeout", "100");
  }
}
