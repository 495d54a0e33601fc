package opencli.host.batch;

import java.util.ArrayList;
import java.util.List;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;

/** What each step of a batch did, within a budget for the whole. */
final class Report {
  static final int BUDGET_CHARS = 1 << 20;

  private final int total;
  private final List<Fields> steps = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private long spent;
  private int omitted;
  private boolean acted;

  Report(int total) {
    this.total = total;
  }

  void add(Step step, Outcome outcome) {
    // Only the command's name is echoed: its arguments may be secret.
    String name = outcome.command().command().name();
    Fields entry = Fields.of("line", step.line()).and("name", step.name()).and("command", name);
    steps.add(entry.and("ok", !(outcome instanceof Outcome.Failed)));
    if (outcome instanceof Outcome.Done done) {
      acted |= Alternatives.writes(done.command().command());
      entry.and("alternative", done.alternative() > 1 ? done.alternative() : null);
      spend(entry, "result", done.printed());
    } else if (outcome instanceof Outcome.Failed failed) {
      acted |= Outcome.mayHaveActed(failed.failure());
      entry.and("error", failed.failure().toFields());
      failures.add(summary(step.line(), name, failed.failure()));
    } else {
      entry.flag("skipped", true);
    }
  }

  /** The reply if every step worked, and otherwise the error that carries the same report. */
  Reply finish() {
    String note =
        omitted == 0
            ? null
            : omitted + " results past 1 MiB were left out. Split the batch to see them all.";
    if (failures.isEmpty()) {
      return Reply.json(Fields.of("ok", true).and("steps", steps).and("omitted", note));
    }
    throw failures
        .get(0)
        .with("failed", failures.size())
        .with("not_run", total - steps.size())
        .with("effect", acted ? "unknown" : "none")
        .with("steps", steps)
        .with("omitted", note);
  }

  private void spend(Fields entry, String key, Object result) {
    int size = Json.write(result).length();
    // The first result is bounded by its own command, and is always shown.
    if (spent > 0 && spent + size > BUDGET_CHARS) {
      omitted++;
      entry.flag("omitted", true);
    } else {
      spent += size;
      entry.and(key, result);
    }
  }

  private static Failure summary(int line, String command, Failure cause) {
    return new Failure(
            BatchError.BATCH_STEP_FAILED,
            "Line " + line + " (" + command + ") failed with " + cause.code().code() + ".")
        .with("line", line);
  }
}
