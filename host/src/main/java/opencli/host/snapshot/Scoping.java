package opencli.host.snapshot;

import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;

/** For commands that take an optional element, as a target or under a name such as --selector. */
public final class Scoping {
  private Scoping() {}

  public static Optional<Target> of(Call call, Param<String> selector) {
    Optional<Target> target = TargetParams.ONE.find(call);
    if (target.isPresent() && call.has(selector)) {
      throw Failure.usage(
          "Name the element once: with " + selector.label() + ", a target or a locator.");
    }
    Integer nth = call.find(Param.option("nth", Param.Type.COUNT, "")).orElse(null);
    String frame = call.find(TargetParams.FRAME).orElse(null);
    return target
        .or(
            () ->
                call.find(selector)
                    .or(() -> Optional.ofNullable(frame).map(whole -> ":root"))
                    .map(word -> new Target(word, null, nth, frame, false)))
        .map(Target::forReading);
  }
}
