package opencli.host.policy;

import com.google.common.base.Ascii;
import opencli.host.failure.Failure;
import org.jspecify.annotations.Nullable;

/** A refusal, with the rule behind it. */
record Denial(Rule rule, String message, @Nullable Site site) {
  enum Rule {
    PAUSED,
    SITE_DENIED,
    SITE_ASK_FIRST,
    SITE_READ_ONLY,
    SAFE_MODE,
    ASK_BEFORE_WRITES,
    CREDENTIAL_EXPORT,
    EXPORT_ANYWHERE,
    UPLOAD_FOLDERS,
    SESSION_ALLOW,
    SESSION_READ_ONLY,
    SESSION_SAFE
  }

  Denial(Rule rule, String message) {
    this(rule, message, null);
  }

  Denial adding(String sentence) {
    return new Denial(rule, message + " " + sentence, site);
  }

  Failure failure() {
    return new Failure(PolicyError.POLICY_DENIED, message)
        .with("rule", Ascii.toLowerCase(rule.name()))
        .with("site", site == null ? null : site.toString());
  }

  @SuppressWarnings("DoNotCallSuggester") // Throwing is its job, as in `ifPresent(Denial::raise)`.
  void raise() {
    throw failure();
  }
}
