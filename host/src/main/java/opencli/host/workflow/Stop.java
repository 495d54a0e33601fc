package opencli.host.workflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import java.util.Objects;
import opencli.host.batch.Outcome;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import opencli.host.sitemap.Item;
import opencli.host.sitemap.Overlay;
import opencli.host.sitemap.Subject;
import opencli.host.sitemap.Summary;
import org.jspecify.annotations.Nullable;

/** Explains a run that stopped, so that the caller can go on without asking anything else. */
record Stop(Call call, Plan plan, Values values, Task task, int step) {
  private static final int STATE_CHARS = 1_500;

  /** Marks the entry stale if given an overlay. */
  Failure failure(Failure seen, @Nullable Overlay overlay) {
    boolean aboutThePage = Outcome.isAboutThePage(seen);
    String where =
        "Step "
            + step
            + " of "
            + plan.tasks().size()
            + (task.context() == null ? "" : " (" + task.context() + ")");
    ObjectNode details = (ObjectNode) values.masked(Json.tree(seen.toFields()));
    details.remove("message");
    Failure failure =
        new Failure(
                aboutThePage ? WorkflowError.WORKFLOW_STEP_FAILED : seen.code(),
                where + " failed: " + values.masked(seen.message()))
            .hint(call.hint("workflow", "run", plan.id(), "--resume"))
            .with("workflow", plan.workflow().id())
            .with("step", step)
            .with("at", task.at().where())
            .with("expected", task.at().text())
            .with("seen", details.put("message", values.masked(seen.message())))
            .with("effect", Outcome.mayHaveActed(seen) ? "unknown" : "none");
    if (aboutThePage) {
      Item action = task.action();
      failure
          .with("state", state())
          .with("pitfall", Pitfalls.relevant(plan, task, seen).map(Summary::pitfall).orElse(null))
          .with(
              "recover",
              action == null || action.text("recover").isEmpty() ? null : action.text("recover"));
    }
    if (overlay != null) {
      mark(overlay, seen, failure);
    }
    return failure;
  }

  private void mark(Overlay overlay, Failure seen, Failure failure) {
    Subject subject = Marks.subject(plan, task);
    try {
      // The step as written and a code: neither a value nor the page's text goes to disk.
      overlay.markStale(
          plan.site(),
          subject,
          Overlay.Marker.RUN,
          task.at().text() + " gave " + seen.code().code());
      failure.with("marked_stale", subject.spelled());
    } catch (Failure unwritable) {
      failure.with("warning", unwritable.message());
    }
  }

  private String state() {
    try {
      Reply reply = call.run("state", Args.NONE.with(Command.TIMEOUT.name(), "2000"));
      String text = values.masked(Objects.requireNonNullElse(reply.text(), ""));
      return Ascii.truncate(text, STATE_CHARS, "\n… the rest: " + call.hint("state"));
    } catch (Failure unreadable) {
      return unreadable.message();
    }
  }
}
