package opencli.host.page;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.progress.Attempt;
import org.jspecify.annotations.Nullable;

/**
 * Why a page function did not do its job.
 *
 * @param passing whether trying again may help
 * @param hint the words of a command for the same session
 */
record Refusal(
    String code,
    String message,
    boolean passing,
    @Nullable List<String> hint,
    @Nullable List<Described> candidates,
    @Nullable Map<String, Object> details) {
  <T> Attempt<T> toAttempt(String session) {
    Failure failure = new Failure(PageError.valueOf(code.toUpperCase(Locale.ROOT)), message);
    if (hint != null) {
      failure.hint(Hint.browser(session, hint.toArray(String[]::new)));
    }
    if (details != null) {
      details.forEach(failure::with);
    }
    if (candidates != null) {
      Described.addTo(failure, candidates);
    }
    if (passing) {
      return Attempt.notYet(failure);
    }
    throw failure;
  }
}
