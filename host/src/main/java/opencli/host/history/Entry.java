package opencli.host.history;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command that has ended. It is also a line of the audit log.
 *
 * @param args as typed, with all that might be secret masked
 * @param target the role and name of the element that it hit
 * @param site the host that the tab showed when it began
 * @param to the host that the tab showed afterwards, if another
 * @param outcome {@code ok}, or the error's code
 * @param rule the rule behind a {@code policy_denied}
 * @param step true if a batch, workflow or script ran it
 */
record Entry(
    String time,
    @Nullable String session,
    String command,
    @Nullable String args,
    @Nullable String target,
    @Nullable String site,
    @Nullable String to,
    String outcome,
    @Nullable String rule,
    @Nullable String effect,
    long ms,
    @Nullable Boolean step) {
  static final String OK = "ok";

  /** Quoted where a page or a caller chose the text, so that it is always one line. */
  String line() {
    return Stream.of(
            time,
            step == null ? null : "·",
            command,
            args,
            target == null ? null : "-> " + target,
            site == null ? null : "on " + site,
            to == null ? null : "to " + to,
            "["
                + outcome
                + (rule == null ? "" : ": " + rule)
                + (effect == null ? "" : ", effect " + effect)
                + "]")
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" "));
  }
}
