package opencli.host.redaction;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Feature;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.progress.Cancellation;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/**
 * The outermost gate: masks the credentials in the URLs of every reply, error and stream. Commands
 * that show traffic mask more, with a {@link Redactor}.
 */
public final class RedactionFeature implements Feature, Gate {
  /** The cancellation stands for one outermost command, and all its steps share it. */
  private final Set<Cancellation> revealedByStep = ConcurrentHashMap.newKeySet();

  @Override
  public List<Command> commands() {
    return List.of();
  }

  @Override
  public List<Gate> gates() {
    return List.of(this);
  }

  @Override
  public List<Function<Tab, TabPart>> tabParts() {
    return List.of(tab -> new Redactor());
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    Cancellation outermost = call.caller().cancellation();
    try {
      Reply reply = command.get();
      if (call.has(Command.REVEAL)) {
        revealedByStep.add(outermost);
        return reply;
      }
      // Each step was masked or not by itself, and masking their sum would undo a --reveal.
      return runsSteps(call) && revealedByStep.contains(outermost) ? reply : mask(reply);
    } catch (Failure failure) {
      // Also with --reveal, since this may be the policy's refusal of it.
      throw mask(failure);
    } finally {
      if (!call.isNested()) {
        revealedByStep.remove(outermost);
      }
    }
  }

  /** An address that was copied from masked output would load the wrong page, or fail oddly. */
  @Override
  public void admit(Call call) {
    boolean loads = call.invocation().command().access() != Access.MANAGE;
    if (loads
        && call.invocation().command().params().stream()
            .filter(param -> param.positional() && param.name().equals("url"))
            .flatMap(param -> call.all(param).stream())
            .anyMatch(url -> url.toString().contains(Redaction.MASK))) {
      throw Failure.usage(
          "The URL has a masked part, "
              + Redaction.MASK
              + ". Click its link, repeat its request with `network replay`, or read it with --reveal.");
    }
  }

  @Override
  public Object emitted(Call call, Object line) {
    boolean revealed =
        call.has(Command.REVEAL)
            || (runsSteps(call) && revealedByStep.contains(call.caller().cancellation()));
    return revealed ? line : JsonStrings.change(line, Redaction::urls);
  }

  private static boolean runsSteps(Call call) {
    Access access = call.invocation().command().access();
    return access == Access.COMPOSITE || access == Access.CODE;
  }

  private static Reply mask(Reply reply) {
    return new Reply(
        JsonStrings.change(reply.value(), Redaction::urls),
        reply.text() == null ? null : Redaction.urls(reply.text()),
        reply.exitStatus());
  }

  private static Failure mask(Failure failure) {
    Failure masked = new Failure(failure.code(), Redaction.urls(failure.message()));
    failure
        .toFields()
        .asMap()
        .keySet()
        .forEach(
            key ->
                failure
                    .detail(key)
                    .ifPresent(
                        value -> masked.with(key, JsonStrings.change(value, Redaction::urls))));
    return masked;
  }
}
