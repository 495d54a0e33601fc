package opencli.host.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.json.Json;
import opencli.host.progress.Progress;
import opencli.host.redaction.Redaction;
import opencli.host.snapshot.PageText;
import org.jspecify.annotations.Nullable;

/** Where {@code table} and {@code collect} send their rows, and in which form. */
public record RowOutput(Call call) {
  public static final Param<String> OUT =
      Param.option("out", "Save the rows to this file: CSV if its name ends in .csv, else JSON.");
  public static final Param<String> FORMAT =
      Param.option("format", Param.Type.oneOf("json", "csv"), "The form of the rows.");

  public boolean isCsv() {
    return call.find(FORMAT)
        .map("csv"::equals)
        .orElseGet(
            () ->
                call.find(OUT)
                    .filter(path -> Ascii.toLowerCase(path).endsWith(".csv"))
                    .isPresent());
  }

  /**
   * Writes the file, also for a command that has been cancelled or has run out of time.
   *
   * @return its absolute path
   */
  public String save(Object json, Supplier<String> csv) {
    String text = isCsv() ? csv.get() : Json.write(json) + "\n";
    return call.caller()
        .files()
        .write(Progress.unattended(Command.DEFAULT_TIMEOUT), call.get(OUT), text.getBytes(UTF_8));
  }

  /** A cell as it may be shown or saved. A file does not pass the gate that masks replies. */
  public @Nullable String masked(@Nullable String cell) {
    if (cell == null) {
      return null;
    }
    String visible = PageText.visible(cell);
    return call.has(Command.REVEAL) ? visible : Redaction.urls(visible);
  }
}
