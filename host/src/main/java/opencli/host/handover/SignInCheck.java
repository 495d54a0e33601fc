package opencli.host.handover;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** Tells from a page's structure whether it wants something that only its owner can give. */
public final class SignInCheck {
  private static final PageFunction<Verdict> JUDGE =
      new PageFunction<>("judgeSignIn", Verdict.class);

  /** The check is an extra, for which a busy page does not hold up a reply. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** What the page asks for. */
  public enum Kind {
    SIGN_IN("Please sign in"),
    ONE_TIME_CODE("Please enter the one-time code"),
    CAPTCHA("Please solve the CAPTCHA");

    private final String request;

    Kind(String request) {
      this.request = request;
    }

    /** A message for {@code handover}. */
    public String request() {
      return request;
    }

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The {@code auth} key of a reply. The hint is the {@code handover} command to run. */
  public record Auth(Kind kind, String hint) {}

  /** {@code framed}: the page is little more than a frame, which may hold the sign-in. */
  private record Verdict(@Nullable Kind kind, boolean framed) {}

  private final Page page;
  private final Page.Pending<Verdict> pending;

  private SignInCheck(Page page, Page.Pending<Verdict> pending) {
    this.page = page;
    this.pending = pending;
  }

  /** Empty too if the page cannot be read now. */
  public static Optional<Auth> of(Progress progress, Tab tab) {
    return start(progress, tab).flatMap(check -> check.finish(progress));
  }

  /** Sends the question, so that it travels with the command's own calls. */
  static Optional<SignInCheck> start(Progress progress, Tab tab) {
    return unlessUnreadable(
        () -> {
          Progress briefly = progress.atMost(PATIENCE);
          Page page = Page.of(tab);
          tab.ready(briefly);
          return Optional.of(
              new SignInCheck(page, page.start(briefly, tab.frames().main(), JUDGE, Map.of())));
        });
  }

  Optional<Auth> finish(Progress progress) {
    return unlessUnreadable(
            () -> {
              Progress briefly = progress.atMost(PATIENCE);
              Verdict verdict = pending.finish(briefly).orThrow();
              return Optional.ofNullable(verdict.kind())
                  .or(() -> verdict.framed() ? inFrames(briefly) : Optional.empty());
            })
        .map(
            kind ->
                new Auth(
                    kind,
                    Hint.browser(
                        page.tab().holder(),
                        "handover",
                        kind.request(),
                        HandoverFeature.UNTIL_SIGNED_IN.label())));
  }

  private Optional<Kind> inFrames(Progress progress) {
    List<Frame> frames =
        page.tab().frames().all(progress).stream().filter(frame -> !frame.isMain()).toList();
    return page.inEach(progress, frames, JUDGE, Map.of()).values().stream()
        .flatMap(verdict -> Stream.ofNullable(verdict.kind()))
        .findFirst();
  }

  private static <T> Optional<T> unlessUnreadable(Supplier<Optional<T>> step) {
    try {
      return step.get();
    } catch (Failure unreadable) {
      // The command has its own answer, and the next one will meet whatever is in the way.
      return Optional.empty();
    }
  }
}
