package opencli.host.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.Page;
import opencli.host.snapshot.Outline.Part;
import opencli.host.snapshot.Outline.Request;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;

/** {@code state}. */
final class StateCommand {
  /** With the header and the hints, the output stays near 16 KB. */
  private static final int BUDGET = 14_500;

  private static final int FULL_BUDGET = 16_000_000;
  private static final int TEXT_MAX = 1500;

  private static final Param<String> SELECTOR =
      Param.option("selector", "Show only this element: a CSS selector or a ref.");
  private static final Param<Boolean> INTERACTIVE =
      Param.flag("interactive", "Show only controls, with the start of their rows' text.");
  private static final Param<Boolean> FULL =
      Param.flag("full", "Lift the budget of about 16 KB, and cut no text.");
  private static final Param<Boolean> DIFF =
      Param.flag("diff", "Show only what changed since the last `state` with the same options.");
  private static final Param<String> SOURCE =
      Param.option("source", "`dom`, or `ax` for Chrome's accessibility tree, which is slower.")
          .orElse("dom");
  private static final Param<Boolean> COMPARE =
      Param.flag("compare-sources", "Read both sources, and print their sizes and times.");

  /** The options that decide what is shown. */
  private record View(boolean ax, Request request, Optional<Target> scope) {}

  private StateCommand() {}

  static Command declare() {
    return Command.named("state", Scope.PAGE, Access.READ)
        .summary("Show what a person can see of the page, with a [N] ref for every control.")
        .example("state --interactive")
        .params(TargetParams.ONE.optional())
        .params(SELECTOR, INTERACTIVE, FULL, DIFF, SOURCE, COMPARE)
        .timeout(Duration.ofSeconds(30))
        .runs(StateCommand::run);
  }

  private static Reply run(Call call) {
    View view = viewOf(call);
    if (call.has(COMPARE)) {
      return compare(call, view);
    }
    Snapshot snapshot = read(call, view);
    List<String> lines = StateText.lines(snapshot);
    String document = Page.of(call.tab()).pageWorld(call.tab().frames().main()).uniqueId();
    Optional<LastStates.Shown> before =
        call.tab().part(LastStates.class).replace(view, new LastStates.Shown(document, lines));
    String text =
        call.has(DIFF)
            ? changes(
                call,
                view,
                snapshot,
                lines,
                before.filter(shown -> shown.document().equals(document)))
            : whole(call, view, snapshot, lines, "");
    PageFacts page = snapshot.page();
    return Reply.text(
        text,
        Fields.of("url", page.url())
            .and("title", page.title())
            .and("viewport", Fields.of("width", page.width()).and("height", page.height()))
            .and("interactive", snapshot.refCount())
            .and("iframes", snapshot.frames())
            .and("hoverScan", snapshot.scans().get("hover_scan"))
            .and("truncated", snapshot.omitted() != null || hasCutTexts(view, snapshot))
            .and("state", text));
  }

  private static View viewOf(Call call) {
    String source = call.get(SOURCE).toLowerCase(Locale.ROOT);
    if (!source.equals("dom") && !source.equals("ax")) {
      throw new Failure(
          SeeingError.INVALID_SOURCE,
          "--source must be dom or ax, not " + Json.write(call.get(SOURCE)) + ".");
    }
    if (call.has(COMPARE) && call.has(DIFF)) {
      throw Failure.usage("--compare-sources prints no state, so it cannot go with --diff.");
    }
    boolean full = call.has(FULL);
    Request request =
        new Request(
            full ? FULL_BUDGET : BUDGET,
            full ? FULL_BUDGET : TEXT_MAX,
            call.has(INTERACTIVE),
            call.has(Command.REVEAL),
            false,
            null);
    return new View(source.equals("ax"), request, Scoping.of(call, SELECTOR));
  }

  private static Snapshot read(Call call, View view) {
    return view.ax()
        ? AxReader.read(call.progress(), call.tab(), view.request(), view.scope())
        : DomReader.read(call.progress(), call.tab(), view.request(), view.scope());
  }

  private static String whole(
      Call call, View view, Snapshot snapshot, List<String> lines, String note) {
    return StateText.join(
        List.of(
            StateText.header(snapshot) + note,
            lines.isEmpty() ? "(nothing can be seen here)" : String.join("\n", lines),
            leftOut(call, view, snapshot),
            StateText.compounds(snapshot.parts()),
            StateText.footer(snapshot)));
  }

  private static String changes(
      Call call,
      View view,
      Snapshot snapshot,
      List<String> lines,
      Optional<LastStates.Shown> before) {
    Optional<List<String>> changes =
        before.flatMap(shown -> StateDiff.between(shown.lines(), lines));
    if (changes.isEmpty()) {
      return whole(
          call,
          view,
          snapshot,
          lines,
          "\ndiff: "
              + (before.isEmpty() ? "no earlier state of this page" : "most of it changed")
              + ", so all is shown");
    }
    String changed = String.join("\n", changes.get());
    Stream<Part> fresh =
        snapshot
            .parts()
            .filter(
                part ->
                    part.compound() != null
                        && changed.contains("[" + requireNonNull(part.ref()).number() + "] "));
    String unseen =
        snapshot.omitted() != null || hasCutTexts(view, snapshot)
            ? "left_out: what `state` marks … was not compared"
            : "";
    return StateText.join(
        List.of(
            StateText.header(snapshot),
            changed.isEmpty() ? "(no change)" : changed,
            unseen,
            StateText.compounds(fresh),
            StateText.footer(snapshot)));
  }

  private static boolean hasCutTexts(View view, Snapshot snapshot) {
    return snapshot.hasTextCutAt(view.request().textMax());
  }

  private static String leftOut(Call call, View view, Snapshot snapshot) {
    if (snapshot.omitted() != null) {
      return StateText.omitted(snapshot.omitted(), advice(call, view));
    }
    return hasCutTexts(view, snapshot)
        ? "left_out: the ends of long texts, marked …. For all of them, run: " + inFull(call)
        : "";
  }

  private static String advice(Call call, View view) {
    if (view.request().budget() == FULL_BUDGET) {
      return "what is marked …, as even --full has a limit. Scroll there, or name a part with --selector.";
    }
    return "what is marked …, to stay within 16 KB. Scroll there, name a part with --selector, or run: "
        + inFull(call);
  }

  /** The same command, without the budget. */
  private static String inFull(Call call) {
    List<String> again = new ArrayList<>(List.of("state", "--full"));
    call.invocation()
        .args()
        .words()
        .forEach(
            (name, values) -> {
              if (name.equals(INTERACTIVE.name())) {
                again.add(INTERACTIVE.label());
              } else if (!Set.of("diff", "json", "reveal", "timeout", "full").contains(name)) {
                again.addAll(
                    List.of(name.equals("target") ? SELECTOR.label() : "--" + name, values.get(0)));
              }
            });
    return call.hint(again.toArray(String[]::new));
  }

  private static Reply compare(Call call, View view) {
    Fields sources =
        Fields.of("dom", measure(call, new View(false, view.request(), view.scope())))
            .and("ax", measure(call, new View(true, view.request(), view.scope())));
    return Reply.json(Fields.of("url", call.tab().frames().main().url()).and("sources", sources));
  }

  private static Fields measure(Call call, View view) {
    long start = System.nanoTime();
    LongSupplier elapsed = () -> Duration.ofNanos(System.nanoTime() - start).toMillis();
    try {
      Snapshot snapshot = read(call, view);
      String text = whole(call, view, snapshot, StateText.lines(snapshot), "");
      return Fields.of("ok", true)
          .and("chars", text.length())
          .and("bytes", text.getBytes(UTF_8).length)
          .and("lines", text.lines().count())
          .and("approx_tokens", (text.length() + 3) / 4)
          .and("refs", snapshot.refCount())
          .and("frame_sections", snapshot.frames())
          .and("interactive", snapshot.refCount())
          .and("elapsed_ms", elapsed.getAsLong());
    } catch (Failure failure) {
      // Only the accessibility tree can be too much for a page that can be read at all.
      if (!view.ax() || failure.is(CommonError.CANCELLED)) {
        throw failure;
      }
      return Fields.of("ok", false)
          .and("elapsed_ms", elapsed.getAsLong())
          .and("error", failure.message());
    }
  }
}
