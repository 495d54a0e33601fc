package opencli.host.batch;

import java.util.Set;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;

/** How a step ended. */
public sealed interface Outcome {
  /** Failures that say nothing about the page: the owner, the caller or the browser stopped us. */
  Set<String> INTERRUPTIONS =
      Set.of(
          "cancelled",
          "policy_denied",
          "session_paused",
          "no_session",
          "bound_tab_gone",
          "bound_tab_not_debuggable",
          "bound_tab_mutation_blocked",
          "tab_gone",
          "tab_crashed",
          "tab_busy",
          "page_unresponsive",
          "command_result_unknown",
          "attach_failed",
          "detached_mid_command",
          "handover_in_progress",
          "handover_cancelled",
          "handover_timeout",
          "extension_not_connected",
          "usage_error",
          "file_not_found",
          "not_a_file",
          "file_error",
          "too_large",
          "internal_error");

  /** The last command tried. */
  Invocation command();

  /** One of the alternatives worked; {@code alternative} counts from 1. */
  record Done(Invocation command, int alternative, Reply reply) implements Outcome {
    /** What the command would have printed by itself. */
    public Object printed() {
      return reply.text() == null || command.args().has(Command.JSON)
          ? reply.value()
          : reply.text();
    }
  }

  /** Nothing worked, and the line ends in {@code || true}. */
  record Skipped(Invocation command) implements Outcome {}

  /** The last command tried gave an error. */
  record Failed(Invocation command, Failure failure) implements Outcome {}

  static boolean mayHaveActed(Failure failure) {
    return failure.detail("effect").filter(effect -> !"none".equals(effect)).isPresent();
  }

  static boolean isAboutThePage(Failure failure) {
    return !INTERRUPTIONS.contains(failure.code().code());
  }
}
