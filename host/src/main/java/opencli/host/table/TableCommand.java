package opencli.host.table;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Attempt;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** {@code table}: an HTML or ARIA table as rows. */
public final class TableCommand {
  private static final int DEFAULT_LIMIT = 10_000;
  private static final Param<Integer> LIMIT =
      Param.option(
          "limit",
          Param.Type.COUNT,
          "The most rows to give: " + DEFAULT_LIMIT + ", or all with --out.");
  private static final Param<Integer> OFFSET =
      Param.option("offset", Param.Type.COUNT, "How many rows to skip.").orElse(0);
  private static final PageFunction<Largest> LARGEST =
      new PageFunction<>("largestTable", Largest.class);
  private static final PageFunction<Table> READ = new PageFunction<>("readTable", Table.class);
  private static final PageFunction<Table> READ_AT = new PageFunction<>("readTableAt", Table.class);

  private record Range(int offset, int limit) {}

  private record Largest(int size) {}

  /**
   * @param rendered how many data rows are in the page, in or out of the range
   */
  private record Table(
      List<@Nullable String> columns,
      List<List<@Nullable String>> rows,
      int rendered,
      Coverage.Signs signs) {}

  private TableCommand() {}

  public static Command declare() {
    return Command.named("table", Scope.PAGE, Access.READ)
        .summary("Read a table, by default the largest, as columns and rows or as CSV.")
        .example("table '#orders' --out orders.csv")
        .params(TargetParams.ONE.optional())
        .params(RowOutput.FORMAT, RowOutput.OUT, LIMIT, OFFSET)
        .timeout(Duration.ofSeconds(30))
        .runs(TableCommand::run);
  }

  private static Reply run(Call call) {
    Range range =
        new Range(
            call.get(OFFSET),
            call.find(LIMIT).orElse(call.has(RowOutput.OUT) ? Integer.MAX_VALUE : DEFAULT_LIMIT));
    Table table = read(call, range);
    RowOutput output = new RowOutput(call);
    table.columns().replaceAll(output::masked);
    table.rows().forEach(row -> row.replaceAll(output::masked));
    Coverage coverage =
        Coverage.of(table.signs(), table.rendered(), range.offset(), table.rows().size());
    Fields whole =
        Fields.of("columns", table.columns()).and("rows", table.rows()).and("coverage", coverage);
    Supplier<String> csv = () -> Csv.write(table.columns(), table.rows());
    if (call.has(RowOutput.OUT)) {
      return Reply.json(
          Fields.of("path", output.save(whole, csv))
              .and("columns", table.columns())
              .and("coverage", coverage));
    }
    if (!output.isCsv()) {
      return Reply.json(whole);
    }
    if (coverage.reasons() != null) {
      call.caller().warn("Incomplete. " + String.join(" ", coverage.reasons()));
    }
    return Reply.text(csv.get().stripTrailing(), whole);
  }

  private static Table read(Call call, Range range) {
    Tab tab = call.tab();
    Optional<Target> target = TargetParams.ONE.find(call);
    if (target.isPresent()) {
      return Targets.call(call.progress(), tab, target.get().forReading(), READ_AT, range).value();
    }
    Page page = Page.of(tab);
    return Attempt.repeat(
        call.progress().phase(Targets.READY),
        () ->
            page.attempt(
                call.progress(),
                () ->
                    frameOfLargest(call)
                        .then(frame -> page.once(call.progress(), frame, READ, range))));
  }

  private static Attempt<Frame> frameOfLargest(Call call) {
    if (call.has(TargetParams.FRAME)) {
      return Targets.frame(call.progress(), call.tab(), call.get(TargetParams.FRAME));
    }
    List<Frame> frames = call.tab().frames().all(call.progress());
    if (frames.size() == 1) {
      return Attempt.done(frames.get(0));
    }
    Map<Frame, Largest> sizes =
        Page.of(call.tab()).inEach(call.progress(), frames, LARGEST, Map.of());
    return Attempt.done(
        sizes.keySet().stream()
            .max(Comparator.comparing(frame -> requireNonNull(sizes.get(frame)).size()))
            .orElse(frames.get(0)));
  }
}
