package opencli.host.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * How much of a table's data a reply holds. It is never called complete: no page can show that its
 * server has nothing more.
 *
 * @param status {@code incomplete} if there is a reason to think so, else {@code unknown}
 * @param total how many rows there are in all, if that is known to be more than {@code rows}
 */
record Coverage(String status, int rows, @Nullable Integer total, @Nullable List<String> reasons) {
  /**
   * What the page shows of data that it has not rendered.
   *
   * @param statedRows the data rows according to ARIA; -1 for "many"
   * @param pager the name of a working control that leads to more rows
   */
  record Signs(
      @Nullable Integer statedRows,
      int missingColumns,
      int hiddenRows,
      boolean busy,
      boolean blankSpace,
      @Nullable String pager) {}

  static Coverage of(Signs signs, int rendered, int offset, int given) {
    int stated = Objects.requireNonNullElse(signs.statedRows(), 0);
    List<String> reasons = new ArrayList<>();
    if (given < rendered) {
      reasons.add(
          "Shows %d of %d rows. %s"
              .formatted(
                  given,
                  rendered,
                  offset + given < rendered
                      ? "Go on with --offset " + (offset + given) + "."
                      : "The others come before --offset."));
    }
    if (stated > rendered) {
      reasons.add(
          "The page has rendered %d of %d rows. `collect --scroll` reads them all."
              .formatted(rendered, stated));
    } else if (stated < 0 || signs.blankSpace()) {
      reasons.add(
          "The page renders rows as they are scrolled to. `collect --scroll` reads them all.");
    }
    if (signs.missingColumns() > 0) {
      reasons.add("The page has not rendered " + signs.missingColumns() + " of the columns.");
    }
    if (signs.hiddenRows() > 0) {
      reasons.add("The page hides " + signs.hiddenRows() + " of the rows.");
    }
    if (signs.busy()) {
      reasons.add("The table is still loading.");
    }
    if (signs.pager() != null) {
      reasons.add(
          "The control "
              + Json.write(signs.pager())
              + " leads to more rows. `collect` can press it.");
    }
    int total = Math.max(stated, rendered);
    return reasons.isEmpty()
        ? new Coverage("unknown", given, null, null)
        : new Coverage("incomplete", given, total > given ? total : null, reasons);
  }
}
