package opencli.host.target;

import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Param;
import opencli.host.failure.Failure;
import org.jspecify.annotations.Nullable;

/** The parameters by which a command names an element. */
public final class TargetParams {
  public static final Param<String> FRAME =
      Param.option(
          "frame", "Look in this frame: its index from `frames`, its name, or a part of its URL.");

  /** For the commands that take one element. */
  public static final TargetParams ONE = new TargetParams("target", "");

  private final Param<String> target;
  private final Param<String> role;
  private final Param<String> name;
  private final Param<String> label;
  private final Param<String> text;
  private final Param<String> testid;
  private final Param<String> within;
  private final Param<String> scope;
  private final Param<Integer> nth;

  /**
   * @param prefix goes before each option's name, for a command that takes two elements
   */
  public TargetParams(String positional, String prefix) {
    role = Param.option(prefix + "role", "Locate by ARIA role.");
    name = Param.option(prefix + "name", "Locate by accessible name.");
    label = Param.option(prefix + "label", "Locate a control by its label.");
    text = Param.option(prefix + "text", "Locate by text.");
    testid = Param.option(prefix + "testid", "Locate by test id.");
    within =
        Param.option(
            prefix + "within", "With a locator: only in the row or card that has this text.");
    scope =
        Param.option(
            prefix + "scope", "With a locator: only inside what this CSS selector matches.");
    nth = Param.option(prefix + "nth", Param.Type.COUNT, "Which of several matches, from 0.");
    target =
        Param.positional(positional, "A ref, a CSS selector, or the exact name of a control.")
            .unless(locatorParams());
  }

  public List<Param<?>> required() {
    return with(target);
  }

  public List<Param<?>> optional() {
    return with(target.optional());
  }

  /** The options of a semantic locator alone. */
  public List<Param<?>> locatorParams() {
    return List.of(role, name, label, text, testid);
  }

  public Target get(Call call) {
    return find(call)
        .orElseThrow(() -> Failure.usage("Name an element: a ref, a CSS selector or a locator."));
  }

  public Optional<Target> find(Call call) {
    Integer index = call.find(nth).orElse(null);
    String frame = call.find(FRAME).orElse(null);
    return locator(call)
        .map(locator -> new Target(null, locator, index, frame, false))
        .or(() -> call.find(target).map(word -> new Target(word, null, index, frame, false)));
  }

  public Optional<Target.Locator> locator(Call call) {
    if (locatorParams().stream().noneMatch(call::has)) {
      if (call.has(within) || call.has(scope)) {
        throw Failure.usage(
            within.label()
                + " and "
                + scope.label()
                + " narrow a locator, such as --role button --name Delete.");
      }
      return Optional.empty();
    }
    return Optional.of(
        new Target.Locator(
            value(call, role),
            value(call, name),
            value(call, label),
            value(call, text),
            value(call, testid),
            value(call, within),
            value(call, scope)));
  }

  private static @Nullable String value(Call call, Param<String> param) {
    String value = call.find(param).orElse(null);
    if (value != null && value.isBlank()) {
      throw Failure.usage(param.label() + " is empty, which would match anything.");
    }
    return value;
  }

  private List<Param<?>> with(Param<String> positional) {
    return List.of(positional, role, name, label, text, testid, within, scope, nth, FRAME);
  }
}
