package opencli.host.collect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.progress.Subscription;
import opencli.host.table.Csv;
import opencli.host.table.RowOutput;
import opencli.host.target.TargetParams;
import org.jspecify.annotations.Nullable;

/** {@code collect}: every item of a list, in order. */
public final class CollectCommand {
  private static final int DEFAULT_LIMIT = 10_000;
  private static final int FILE_LIMIT = 200_000;
  private static final Param<String> ITEMS =
      Param.positional("item-css", "CSS that matches each item.");
  private static final Param<String> NEXT =
      Param.option("next", "The control that shows the next page: a ref, CSS or its exact name.");
  private static final Param<String> MORE =
      Param.option(
          "more", "The control that adds items to the list: a ref, CSS or its exact name.");
  private static final Param<Boolean> SCROLL =
      Param.flag(
          "scroll",
          "Scroll through the list from its start, for one that loads or renders as it goes.");
  private static final Param<Field> FIELD =
      Param.option(
              "field",
              Field.TYPE,
              "Also read name=css or name=css@attribute in each item; leave out the CSS for the item itself.")
          .repeated();
  private static final Param<Integer> LIMIT =
      Param.option(
          "limit",
          Param.Type.COUNT,
          "The most items to read: " + DEFAULT_LIMIT + ", or " + FILE_LIMIT + " with --out.");
  private static final Param<Integer> WAIT =
      Param.option(
              "wait",
              Param.Type.COUNT,
              "How many milliseconds a page that shows no sign of loading gets to add items.")
          .orElse(2000);

  private CollectCommand() {}

  public static Command declare() {
    return Command.named("collect", Scope.PAGE, Access.NAVIGATE)
        .summary("Read every item of a list, across pages, load-more buttons and scrolling.")
        .example("collect .result --next Next --field title=h3 --field link=a@href")
        .params(
            ITEMS,
            NEXT,
            MORE,
            SCROLL,
            FIELD,
            LIMIT,
            WAIT,
            RowOutput.OUT,
            RowOutput.FORMAT,
            TargetParams.FRAME)
        .timeout(Duration.ofMinutes(10))
        .runs(CollectCommand::run);
  }

  private static Reply run(Call call) {
    Plan plan = plan(call);
    try (Subscription painting = call.tab().keepPainting()) {
      Walk walk = new Walk(call, plan, new ListWatch(call, plan));
      try {
        return reply(call, plan, walk, walk.run(), null);
      } catch (Failure failure) {
        if (walk.items().isEmpty()) {
          throw failure;
        }
        Stop stop =
            failure.is(CommonError.CANCELLED)
                ? Stop.CANCELLED
                : call.progress().isExpired() ? Stop.TIMEOUT : Stop.ERROR;
        return reply(call, plan, walk, stop, failure);
      }
    }
  }

  private static Plan plan(Call call) {
    List<Field> fields = call.all(FIELD);
    if (fields.stream().map(Field::name).distinct().count() < fields.size()) {
      throw Failure.usage("Each --field needs a name of its own.");
    }
    int limit = call.find(LIMIT).orElse(call.has(RowOutput.OUT) ? FILE_LIMIT : DEFAULT_LIMIT);
    if (limit == 0 || limit > FILE_LIMIT) {
      throw Failure.usage("--limit must be from 1 to " + FILE_LIMIT + ".");
    }
    return new Plan(
        call.get(ITEMS),
        fields,
        call.find(TargetParams.FRAME).orElse(null),
        call.find(NEXT).orElse(null),
        call.find(MORE).orElse(null),
        call.get(SCROLL),
        limit,
        Duration.ofMillis(Math.max(100, call.get(WAIT))));
  }

  private static Reply reply(
      Call call, Plan plan, Walk walk, Stop stop, @Nullable Failure failure) {
    RowOutput output = new RowOutput(call);
    List<Map<String, @Nullable String>> items =
        walk.items().stream().map(item -> row(item, output)).toList();
    Fields summary =
        Fields.of("count", items.size())
            .and("pages", plan.next() == null ? null : walk.pages())
            .and("hidden", walk.hidden() > 0 ? walk.hidden() : null)
            .and("stopped_because", stop);
    Fields whole = Fields.of("items", items).andAll(summary);
    Supplier<String> csv =
        () ->
            Csv.write(
                items.isEmpty() ? List.of() : new ArrayList<>(items.get(0).keySet()),
                items.stream().map(item -> new ArrayList<>(item.values())).toList());
    Fields error = Fields.of("error", failure == null ? null : failure.toFields());
    if (call.has(RowOutput.OUT)) {
      try {
        return ending(
            Reply.json(Fields.of("path", output.save(whole, csv)).andAll(summary).andAll(error)),
            stop);
      } catch (Failure notSaved) {
        // The items took long to get, so they are printed instead.
        return Reply.json(whole.and("error", notSaved.toFields())).failed();
      }
    }
    if (!output.isCsv()) {
      return ending(Reply.json(whole.andAll(error)), stop);
    }
    call.caller().warn("Stopped because: " + stop.word());
    return ending(Reply.text(csv.get().stripTrailing(), whole.andAll(error)), stop);
  }

  private static Reply ending(Reply reply, Stop stop) {
    return stop.isFailure() ? reply.failed() : reply;
  }

  private static Map<String, @Nullable String> row(Item item, RowOutput output) {
    Map<String, @Nullable String> row = new LinkedHashMap<>();
    row.put("text", output.masked(item.text()));
    item.fields().forEach((name, value) -> row.put(name, output.masked(value)));
    return row;
  }
}
