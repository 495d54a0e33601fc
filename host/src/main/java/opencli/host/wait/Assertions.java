package opencli.host.wait;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.page.PageFunction;
import opencli.host.port.Nothing;
import opencli.host.progress.Attempt;
import opencli.host.target.Tally;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** {@code assert visible|hidden|text|count|value|url}. Each tries again until its deadline. */
final class Assertions {
  private static final Param<String> TEXT =
      Param.positional("expected", "The text. Given alone, it is looked for in the whole page.")
          .optional();
  private static final Param<String> VALUE =
      Param.positional("expected", "The whole value.").asSecret();
  private static final Param<Integer> COUNT =
      Param.positional("expected", Param.Type.COUNT, "How many elements match.");
  private static final Param<Boolean> EXACT =
      Param.flag("exact", "The element's whole text, not a part of it.");
  private static final PageFunction<Content> CONTENT =
      new PageFunction<>("contentOf", Content.class);
  private static final int MAX_ECHO = 300;

  enum AssertError implements ErrorCode {
    ASSERTION_FAILED
  }

  private record Content(String text, @Nullable String value, boolean secret) {}

  private Assertions() {}

  static List<Command> commands() {
    List<Param<?>> target = TargetParams.ONE.required();
    return List.of(
        declare("visible", "Fail unless an element is visible.", "--role dialog")
            .params(target)
            .runs(call -> tallied(call, "a visible element", tally -> tally.visible() > 0)),
        declare("hidden", "Fail unless an element is absent or hidden.", ".spinner")
            .params(target)
            .runs(call -> tallied(call, "no visible element", Tally::isGone)),
        declare("count", "Fail unless so many elements match.", "'tbody tr' 50")
            .params(target)
            .params(COUNT)
            .runs(
                call ->
                    tallied(
                        call,
                        call.get(COUNT),
                        tally -> tally.parsed() && tally.count() == call.get(COUNT))),
        declare("text", "Fail unless an element, or the page, shows a text.", "h1 Inbox")
            .params(target)
            .params(TEXT, EXACT)
            .runs(Assertions::text),
        declare("value", "Fail unless a field has a value.", "--label Subject Plans")
            .params(target)
            .params(VALUE)
            .runs(Assertions::value),
        declare("url", "Fail unless the tab's URL matches.", "'*/inbox'")
            .params(WaitFeature.URL)
            .runs(Assertions::url));
  }

  private static Command.Builder declare(String kind, String summary, String example) {
    return Command.named("assert " + kind, Scope.PAGE, Access.READ)
        .summary(summary)
        .example("assert " + kind + " " + example)
        .timeout(Targets.READY);
  }

  private static Reply tallied(Call call, Object expected, Predicate<Tally> test) {
    return check(
        call,
        () -> {
          Tally tally = Targets.tally(call.progress(), call.tab(), TargetParams.ONE.get(call));
          return expect(
              test.test(tally),
              expected,
              Fields.of("count", tally.count()).and("visible", tally.visible()));
        });
  }

  private static Reply text(Call call) {
    Target target = TargetParams.ONE.get(call);
    String word = target.word();
    if (!call.has(TEXT) && word != null) {
      return check(
          call,
          () ->
              expect(
                  Conditions.text(call.progress(), call.tab(), word).visible() > 0,
                  word,
                  "no such text on the page"));
    }
    String expected = call.get(TEXT).replaceAll("[\\s\\h]+", " ").strip();
    return content(
        call,
        content ->
            expect(
                call.get(EXACT)
                    ? content.text().equals(expected)
                    : content.text().contains(expected),
                expected,
                clip(content.text())));
  }

  private static Reply value(Call call) {
    return content(
        call,
        content -> {
          // Comparing would tell a secret to whoever can guess.
          if (content.secret() && !call.get(VALUE).isEmpty()) {
            throw Failure.usage(
                "The value of a secret field can be compared only with the empty text.");
          }
          return expect(
              call.get(VALUE).equals(content.value()),
              clip(call.get(VALUE)),
              content.secret()
                  ? "••••"
                  : clip(Objects.requireNonNullElse(content.value(), "no value")));
        });
  }

  private static Reply url(Call call) {
    return check(
        call,
        () -> {
          String url = call.tab().frames().main().url();
          return expect(
              Conditions.urlMatches(call.get(WaitFeature.URL), url),
              call.get(WaitFeature.URL),
              url);
        });
  }

  private static Reply content(Call call, Function<Content, Attempt<Nothing>> test) {
    return check(
        call,
        () ->
            Targets.once(
                    call.progress(),
                    call.tab(),
                    TargetParams.ONE.get(call).forReading(),
                    CONTENT,
                    Map.of())
                .then(found -> test.apply(found.value())));
  }

  private static Reply check(Call call, Supplier<Attempt<Nothing>> look) {
    Conditions.await(call.progress(), call.tab(), look);
    return Reply.json(Fields.of("passed", true));
  }

  private static Attempt<Nothing> expect(boolean holds, Object expected, Object actual) {
    return Conditions.holds(
        holds,
        () ->
            new Failure(AssertError.ASSERTION_FAILED, "The page is not as expected.")
                .with("expected", expected)
                .with("actual", actual));
  }

  private static String clip(String text) {
    return Ascii.truncate(text, MAX_ECHO, "…");
  }
}
