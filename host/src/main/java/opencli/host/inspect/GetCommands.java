package opencli.host.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.geometry.Box;
import opencli.host.geometry.FrameSpace;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Attempt;
import opencli.host.snapshot.PageFacts;
import opencli.host.snapshot.PageText;
import opencli.host.target.Located;
import opencli.host.target.Tally;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code get}, but for {@code get html}. */
final class GetCommands {
  /** The most characters that are printed unasked. */
  static final int USUAL_MAX = 1_000_000;

  private static final PageFunction<Text> TEXT = new PageFunction<>("getText", Text.class);
  private static final PageFunction<Value> VALUE = new PageFunction<>("getValue", Value.class);
  private static final PageFunction<Value> ATTRIBUTES =
      new PageFunction<>("getAttributes", Value.class);
  private static final PageFunction<Style> STYLE = new PageFunction<>("getStyle", Style.class);
  private static final PageFunction<Placed> BOX = new PageFunction<>("getBox", Placed.class);

  private static final Param<Integer> MAX =
      Param.option("max", Param.Type.COUNT, "The most characters, or 0 for all.").orElse(USUAL_MAX);
  private static final Param<String> PROPERTIES =
      Param.positional("property", "CSS properties; by default the usual twenty.")
          .optional()
          .repeated();

  private record Text(String value, boolean visible, boolean truncated) {}

  private record Value(JsonNode value) {}

  private record Style(Map<String, String> value, List<String> unknown) {}

  private record Placed(Box box, boolean visible) {}

  private GetCommands() {}

  static List<Command> all() {
    return List.of(
        Command.named("get title", Scope.PAGE, Access.READ)
            .summary("Print the page's title.")
            .runs(call -> bare("title", PageFacts.read(call.progress(), call.tab()).title())),
        Command.named("get url", Scope.PAGE, Access.READ)
            .summary("Print the page's address.")
            .runs(call -> bare("url", PageFacts.read(call.progress(), call.tab()).url())),
        ofElement("text", "Print the text that a person can see in an element.", "h1")
            .params(MAX)
            .runs(GetCommands::text),
        ofElement("value", "Print the live value of a field or editor.", "--label Subject")
            .runs(call -> value(call, VALUE)),
        ofElement("attributes", "Print an element's attributes.", "12")
            .runs(call -> value(call, ATTRIBUTES)),
        ofElement("box", "Print where an element lies in the tab's viewport, in CSS pixels.", "12")
            .runs(GetCommands::box),
        ofElement("style", "Print an element's computed style.", "12 color font-size")
            .params(PROPERTIES)
            .runs(GetCommands::style),
        ofElement(
                "count",
                "Print how many elements match now, and how many of those are visible.",
                "'tr.unread'")
            .runs(GetCommands::count));
  }

  private static Command.Builder ofElement(String what, String summary, String example) {
    return Command.named("get " + what, Scope.PAGE, Access.READ)
        .summary(summary)
        .example("get " + what + " " + example)
        .params(TargetParams.ONE.required());
  }

  private static Reply bare(String key, String value) {
    return Reply.text(PageText.oneLine(value), Fields.of(key, value));
  }

  private static Reply text(Call call) {
    Located<Text> found = read(call, TEXT, Fields.of("max", call.get(MAX)));
    Text text = found.value();
    return Reply.json(
        reply(PageText.visible(text.value()), found)
            .and("visible", text.visible() ? null : false)
            .and(
                "truncated",
                text.truncated()
                    ? "after " + call.get(MAX) + " characters; --max 0 prints all"
                    : null));
  }

  private static Reply value(Call call, PageFunction<Value> function) {
    Located<Value> found = read(call, function, new Fields());
    return Reply.json(reply(found.value().value(), found));
  }

  private static Reply box(Call call) {
    Located<Placed> found = read(call, BOX, new Fields());
    Box box =
        found.value().box().through(FrameSpace.toTab(call.progress(), call.tab(), found.frame()));
    Fields place =
        Fields.of("x", rounded(box.left()))
            .and("y", rounded(box.top()))
            .and("width", rounded(box.width()))
            .and("height", rounded(box.height()));
    return Reply.json(reply(place, found).and("visible", found.value().visible()));
  }

  private static Reply style(Call call) {
    List<String> properties =
        call.all(PROPERTIES).stream()
            .flatMap(word -> Splitter.on(',').trimResults().omitEmptyStrings().splitToStream(word))
            .toList();
    Located<Style> found = read(call, STYLE, Fields.of("properties", properties));
    if (!found.value().unknown().isEmpty()) {
      throw Failure.usage(
          "CSS has no property " + Json.write(found.value().unknown().get(0)) + ".");
    }
    return Reply.json(reply(found.value().value(), found));
  }

  private static Reply count(Call call) {
    Target target = TargetParams.ONE.get(call);
    Tally tally =
        Attempt.repeat(
            call.progress(),
            () ->
                Page.of(call.tab())
                    .attempt(
                        call.progress(),
                        () -> Attempt.done(Targets.tally(call.progress(), call.tab(), target))));
    return Reply.json(
        Fields.of("value", tally.count())
            .and("visible", tally.visible())
            .flag("loading", !tally.parsed()));
  }

  private static <R> Located<R> read(Call call, PageFunction<R> function, Fields args) {
    return Targets.call(
        call.progress(),
        call.tab(),
        TargetParams.ONE.get(call).forReading(),
        function,
        args.and("reveal", call.has(Command.REVEAL)));
  }

  private static Fields reply(Object value, Located<?> found) {
    return Fields.of("value", value).andAll(found.confidence());
  }

  private static Number rounded(double pixels) {
    long hundredths = Math.round(pixels * 100);
    return hundredths % 100 == 0 ? (Number) (hundredths / 100) : (Number) (hundredths / 100.0);
  }
}
