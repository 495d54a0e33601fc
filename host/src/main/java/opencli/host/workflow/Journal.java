package opencli.host.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import opencli.host.sitemap.Address;
import org.jspecify.annotations.Nullable;

/** The state of one run: how far it has come and what it has found, and its copy on disk. */
final class Journal {
  private final Checkpoints checkpoints;
  private final String session;
  private final Plan plan;
  private final Values values;
  private final Map<String, JsonNode> results = new LinkedHashMap<>();
  private final Set<String> revealed = new HashSet<>();
  private final Map<String, String> known;

  /** The digest of the first n tasks is at index n. */
  private final List<String> digests;

  private int next;

  Journal(Checkpoints checkpoints, String session, Plan plan, Values values) {
    this.checkpoints = checkpoints;
    this.session = session;
    this.plan = plan;
    this.values = values;
    known = new HashMap<>(values.all());
    digests = new ArrayList<>(List.of(""));
    for (Task task : plan.tasks()) {
      digests.add(Checkpoints.digest(digests.get(digests.size() - 1) + task.identity()));
    }
  }

  /** Goes on where an earlier run stopped, if that cannot repeat anything. */
  void restore(Checkpoint saved) {
    if (saved.next() >= digests.size() || !digests.get(saved.next()).equals(saved.done())) {
      throw new Failure(
          WorkflowError.WORKFLOW_CHANGED,
          "Steps that already ran have been edited since, so there is no safe place to go on from.");
    }
    for (Task task : plan.tasks().subList(0, saved.next())) {
      requireSameValues(task, saved.params());
    }
    saved.results().forEach((name, value) -> keep(name, value, false));
    next = saved.next();
  }

  boolean isFinished() {
    return next >= plan.tasks().size();
  }

  Task task() {
    return plan.tasks().get(next);
  }

  /** The number of the current task, from 1. */
  int step() {
    return next + 1;
  }

  void advance() {
    next++;
  }

  /** Goes back over reads, navigations and field entries, but never over a committed write. */
  void rewind() {
    while (next > 0 && !plan.tasks().get(next - 1).commits()) {
      next--;
    }
  }

  /** Keeps a named result. One that was revealed stays off the disk. */
  void keep(String name, JsonNode value, boolean wasRevealed) {
    results.put(name, value);
    known.put(name, value.isValueNode() ? value.asText() : value.toString());
    if (value.isNull()) {
      known.remove(name);
    }
    if (wasRevealed) {
      revealed.add(name);
    }
  }

  /** The parameters and the results so far, as text. */
  Map<String, String> known() {
    return known;
  }

  @Nullable JsonNode shownResults() {
    return results.isEmpty() ? null : values.masked(Json.tree(results));
  }

  void save(boolean uncertain, @Nullable Address base, String origin) {
    Map<String, JsonNode> storable = new LinkedHashMap<>(results);
    storable
        .entrySet()
        .removeIf(
            each ->
                revealed.contains(each.getKey())
                    || !values.masked(each.getValue()).equals(each.getValue()));
    String from = base == null ? null : base.origin() + base.path();
    checkpoints.save(
        session,
        plan,
        new Checkpoint(
            Checkpoint.VERSION,
            next,
            uncertain,
            digests.get(next),
            from,
            origin,
            values.open(),
            storable));
  }

  void forget() {
    checkpoints.forget(session, plan);
  }

  /** A value may be corrected, as long as no step has used it yet. */
  private void requireSameValues(Task done, Map<String, String> before) {
    Map<String, String> then = done.scope().values(before);
    Map<String, String> now = done.scope().values(values.open());
    for (String name : done.names()) {
      if (!Objects.equals(then.get(name), now.get(name))) {
        throw new Failure(
            WorkflowError.WORKFLOW_CHANGED,
            "A step that already ran used another value of {" + name + "}.");
      }
    }
  }
}
