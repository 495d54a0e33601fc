package opencli.host.wait;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import opencli.host.aftermath.Loaded;
import opencli.host.aftermath.NavigationWatch;
import opencli.host.aftermath.Traffic;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;
import opencli.host.target.Tally;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;

/** {@code wait selector|text|url|load|idle|time}, and the assertions. */
public final class WaitFeature implements Feature {
  static final Param<String> URL =
      Param.positional("pattern", "A glob for the whole URL, or without a star, any part of it.");
  private static final Param<String> SELECTOR =
      Param.positional("selector", "A CSS selector or a ref.");
  private static final Param<String> TEXT =
      Param.positional("text", "Rendered text, in this case, in any frame.");
  private static final Param<Double> SECONDS =
      Param.positional("seconds", Param.Type.NUMBER, "How long.").orElse(2.0);
  private static final Param<Boolean> GONE =
      Param.flag("gone", "Wait until it is absent or hidden instead.");
  private static final Param<Boolean> VISIBLE =
      Param.flag("visible", "Wait until it is also visible.");
  private static final Duration IDLE = Duration.ofMillis(500);

  @Override
  public List<Command> commands() {
    return Stream.concat(
            Stream.of(
                declare("selector", "Wait until an element is present.", ".results")
                    .params(SELECTOR, GONE, VISIBLE, TargetParams.FRAME)
                    .runs(WaitFeature::selector),
                declare("text", "Wait until the page shows a text.", "'Message sent'")
                    .params(TEXT, GONE)
                    .runs(WaitFeature::text),
                declare("url", "Wait until the tab's URL matches.", "'*/inbox'")
                    .params(URL, GONE)
                    .runs(WaitFeature::url),
                declare("load", "Wait until the page has loaded, with its images and frames.", "")
                    .runs(WaitFeature::load),
                declare(
                        "idle",
                        "Wait until the page has loaded and has had no request in flight for half a second.",
                        "")
                    .runs(WaitFeature::idle),
                declare(
                        "time",
                        "Wait for a number of seconds. Prefer waiting for what should happen.",
                        "0.5")
                    .params(SECONDS)
                    .runs(WaitFeature::time)),
            Assertions.commands().stream())
        .toList();
  }

  private static Command.Builder declare(String kind, String summary, String example) {
    return Command.named("wait " + kind, Scope.PAGE, Access.READ)
        .summary(summary)
        .example(("wait " + kind + " " + example).strip());
  }

  private static Reply selector(Call call) {
    Target target =
        new Target(
            call.get(SELECTOR), null, null, call.find(TargetParams.FRAME).orElse(null), true);
    return await(
        call,
        "Element " + Json.write(target.word()),
        () -> {
          Tally tally = Targets.tally(call.progress(), call.tab(), target);
          return call.get(GONE)
              ? tally.isGone()
              : (call.get(VISIBLE) ? tally.visible() : tally.count()) > 0;
        });
  }

  private static Reply text(Call call) {
    return await(
        call,
        "Text " + Json.write(call.get(TEXT)),
        () -> {
          Tally tally = Conditions.text(call.progress(), call.tab(), call.get(TEXT));
          return call.get(GONE) ? tally.isGone() : tally.visible() > 0;
        });
  }

  private static Reply url(Call call) {
    return await(
        call,
        "URL " + Json.write(call.get(URL)),
        () ->
            Conditions.urlMatches(call.get(URL), call.tab().frames().main().url())
                != call.get(GONE));
  }

  private static Reply await(Call call, String what, BooleanSupplier holds) {
    boolean gone = call.get(GONE);
    Conditions.await(
        call.progress(),
        call.tab(),
        () ->
            Conditions.holds(
                holds.getAsBoolean(),
                () ->
                    new Failure(
                            CommonError.TIMEOUT,
                            what + (gone ? " is still there." : " did not appear."))
                        .hint(call.hint("state"))
                        .with("url", call.tab().frames().main().url())));
    return Reply.text(
        what + (gone ? " is gone" : " appeared"),
        Fields.of(gone ? "gone" : "appeared", true).and("url", call.tab().frames().main().url()));
  }

  private static Reply load(Call call) {
    Tab tab = call.tab();
    Loaded loaded =
        Loaded.await(call.progress(), tab, tab.frames().main().id(), call.progress().remaining());
    if (!loaded.complete()) {
      throw call.progress().timeout();
    }
    return Reply.text("Page loaded", NavigationWatch.describe(tab, loaded));
  }

  private static Reply idle(Call call) {
    Reply loaded = load(call);
    Traffic traffic = call.tab().part(Traffic.class);
    if (!traffic.awaitIdle(call.progress(), call.tab(), Instant.EPOCH, IDLE)) {
      throw new Failure(
          CommonError.TIMEOUT,
          "The network did not fall idle; requests in flight: "
              + traffic.startedSince(Instant.EPOCH)
              + ".");
    }
    return Reply.text("Network idle", loaded.value());
  }

  private static Reply time(Call call) {
    double seconds = call.get(SECONDS);
    if (seconds < 0 || seconds > Duration.ofHours(1).toSeconds()) {
      throw Failure.usage("<seconds> must be from 0 to 3600.");
    }
    Duration time = Duration.ofMillis(Math.round(seconds * 1000));
    Progress progress = call.progress().phase(time.plusSeconds(1));
    progress.step("waiting for the time to pass");
    if (progress.remaining().compareTo(time) < 0) {
      throw Failure.usage("The wait is longer than the deadline that --timeout set.");
    }
    progress.pause(time);
    return Reply.text(
        "Waited " + BigDecimal.valueOf(seconds).stripTrailingZeros().toPlainString() + "s",
        Fields.of("waited", seconds));
  }
}
