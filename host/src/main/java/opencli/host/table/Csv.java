package opencli.host.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a page's text as CSV that a spreadsheet will not run. */
public final class Csv {
  private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*[=+\\-@＝＋－＠]|[\\t\\r\\n]");
  private static final Pattern NUMBER = Pattern.compile("[+-]\\p{Sc}?[\\d.,]*\\d%?");

  /** Some locales split cells at a semicolon, so by default Jackson's eager quoting is wanted. */
  private static final CsvMapper MAPPER =
      CsvMapper.builder().enable(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS).build();

  private Csv() {}

  /** With no header line if there are no columns. A null is an empty cell. */
  public static String write(
      List<? extends @Nullable String> columns,
      List<? extends List<? extends @Nullable String>> rows) {
    List<List<String>> lines = new ArrayList<>();
    if (!columns.isEmpty()) {
      lines.add(asText(columns));
    }
    rows.forEach(row -> lines.add(asText(row)));
    try {
      return MAPPER.writeValueAsString(lines);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> asText(List<? extends @Nullable String> cells) {
    return cells.stream()
        .map(cell -> cell == null ? "" : isFormula(cell) ? "'" + cell : cell)
        .toList();
  }

  private static boolean isFormula(String cell) {
    return FORMULA.matcher(cell).lookingAt() && !NUMBER.matcher(cell).matches();
  }
}
