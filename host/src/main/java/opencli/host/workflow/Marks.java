package opencli.host.workflow;

import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.sitemap.Item;
import opencli.host.sitemap.Overlay;
import opencli.host.sitemap.Subject;
import org.jspecify.annotations.Nullable;

/** The stale marks that runs put on a sitemap and take off again. */
final class Marks {
  private Marks() {}

  /** The action if the step is in one, else the workflow. */
  static Subject subject(Plan plan, Task task) {
    Item action = task.action();
    return action == null || task.checksPage()
        ? Subject.of(plan.workflow())
        : Subject.action(action);
  }

  /** After a run that succeeded. Returns why it could not be done, or null. */
  static @Nullable String clear(Overlay overlay, Plan plan) {
    try {
      Stream.concat(
              Stream.of(Subject.of(plan.workflow())),
              plan.tasks().stream().map(task -> subject(plan, task)))
          .distinct()
          .filter(subject -> subject.isMarkedBy(Overlay.Marker.RUN))
          .forEach(subject -> overlay.clearStale(plan.site(), subject));
      return null;
    } catch (Failure unwritable) {
      return unwritable.message();
    }
  }
}
