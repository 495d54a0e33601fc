package opencli.host.workflow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import opencli.host.batch.Alternatives;
import opencli.host.command.Invocation;
import opencli.host.json.Json;
import opencli.host.sitemap.Item;
import opencli.host.sitemap.Line;
import org.jspecify.annotations.Nullable;

/**
 * One step of a run, with action calls expanded.
 *
 * @param at where it is written, and its text with the placeholders still in it
 * @param commands none if the task only checks that the tab is on its action's page
 * @param role {@code pre}, {@code do} or {@code post} inside an action
 */
record Task(
    Line at,
    @Nullable String result,
    Alternatives commands,
    Scope scope,
    @Nullable Item action,
    @Nullable String role) {

  /** Setting a field again does no harm, and a new document has lost what it was set to. */
  private static final Set<String> ENTRIES =
      Set.of("fill", "type", "select", "check", "uncheck", "focus");

  boolean checksPage() {
    return commands.commands().isEmpty();
  }

  boolean opens() {
    return !checksPage() && commands.commands().get(0).command().name().equals("open");
  }

  /** Whether it does something that must never be done twice. */
  boolean commits() {
    return commands.commands().stream()
        .map(Invocation::command)
        .anyMatch(command -> Alternatives.writes(command) && !ENTRIES.contains(command.name()));
  }

  /** Its commands with the values in place, as far as they are known. */
  Alternatives filled(Map<String, String> top) {
    Map<String, String> known = scope.values(top);
    return commands.map(step -> Template.fill(step, name -> Optional.ofNullable(known.get(name))));
  }

  /** The placeholders in its words. */
  List<String> names() {
    return commands.commands().stream().flatMap(each -> Template.names(each).stream()).toList();
  }

  /** Which part of which action it is, if any. */
  @Nullable String context() {
    return action == null ? null : "action:" + action.id() + " " + role;
  }

  /** What identifies it across edits to its file. */
  String identity() {
    return Json.write(List.of(at.text(), scope));
  }
}
