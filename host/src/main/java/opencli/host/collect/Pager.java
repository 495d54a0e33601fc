package opencli.host.collect;

import java.util.Map;
import java.util.Optional;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.failure.Failure;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.Targets;

/** The control that leads to more items. */
final class Pager {
  private static final PageFunction<Control> FIND = new PageFunction<>("pager", Control.class);

  private record Control(Ref ref, String name, boolean visible, boolean disabled) {}

  private final Call call;
  private final Plan plan;
  private String word;
  private boolean wasThere;

  Pager(Call call, Plan plan, String word) {
    this.call = call;
    this.plan = plan;
    this.word = word;
  }

  /** Presses it with {@code click}, or says why the list ends here. */
  Optional<Stop> press() {
    // A control is often disabled or hidden for as long as its page loads.
    Progress patience = call.progress().nested(plan.patience(), true);
    Optional<Control> control =
        Attempt.until(patience, this::find, found -> found.isPresent() && !found.get().disabled());
    if (call.progress().isExpired()) {
      throw call.progress().timeout();
    }
    if (control.isEmpty()) {
      return Optional.of(wasThere ? Stop.CONTROL_GONE : Stop.CONTROL_NOT_FOUND);
    }
    if (control.get().disabled()) {
      return Optional.of(Stop.CONTROL_DISABLED);
    }
    wasThere = true;
    call.run("click", Args.NONE.with("target", String.valueOf(control.get().ref().number())));
    return Optional.empty();
  }

  private Optional<Control> find() {
    Target target = new Target(word, null, null, plan.frame(), true);
    Progress progress = call.progress().nested(Targets.READY, false);
    Attempt<Located<Control>> attempt =
        Page.of(call.tab())
            .attempt(progress, () -> Targets.once(progress, call.tab(), target, FIND, Map.of()));
    if (!(attempt instanceof Attempt.Done<Located<Control>> done)) {
      return Optional.empty();
    }
    Control control = done.value().value();
    if (target.refNumber().isPresent()) {
      // A ref ends with its page, and its name does not.
      if (control.name().isEmpty() || Target.of(control.name()).refNumber().isPresent()) {
        throw Failure.usage(
            "Ref " + word + " has no name to find it by on later pages. Give CSS instead.");
      }
      word = control.name();
    }
    return Optional.of(control).filter(Control::visible);
  }
}
