package opencli.host.workflow;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opencli.host.batch.Alternatives;
import opencli.host.batch.Script;
import opencli.host.batch.Step;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.sitemap.Entry;
import opencli.host.sitemap.Item;
import opencli.host.sitemap.Kind;
import opencli.host.sitemap.Line;
import opencli.host.sitemap.Problem;
import opencli.host.sitemap.Reference;
import opencli.host.sitemap.Site;
import opencli.host.sitemap.SitemapError;
import opencli.host.sitemap.Subject;
import org.jspecify.annotations.Nullable;

/** Turns a workflow's steps into tasks, and refuses any that could not run. */
final class Planner {
  static final int MAX_DEPTH = 8;

  private static final Pattern SPAN = Pattern.compile("`([^`]*+)`");
  private static final Pattern CHECK =
      Pattern.compile("`?(assert \\w+|wait (selector|text|url|idle|load|xhr|download))\\b.*");
  private static final Set<String> FORBIDDEN =
      Set.of("workflow run", "record start", "record stop");

  private final Call call;
  private final String session;
  private final Site site;
  private final Set<String> names = new HashSet<>();
  private final Set<String> parameters = new HashSet<>();
  private final List<Task> tasks = new ArrayList<>();
  private final Set<String> unchecked = new LinkedHashSet<>();
  private int expanded;

  /** Where in an action a step is written. */
  private record Place(Scope scope, @Nullable Item action, @Nullable String role) {}

  private Planner(Call call, Site site) {
    this.call = call;
    this.session = Objects.requireNonNullElse(call.invocation().session(), "session");
    this.site = site;
  }

  static Plan plan(Call call, Site site, Entry workflow) {
    workflow.requireReadable();
    List<Parameter> parameters = Parameter.of(workflow);
    Planner planner = new Planner(call, site);
    parameters.forEach(parameter -> planner.parameters.add(parameter.name()));
    planner.names.addAll(planner.parameters);
    workflow.steps().forEach(block -> planner.addBlock(block, new Place(Scope.TOP, null, null)));
    if (planner.tasks.isEmpty()) {
      throw new Failure(
              WorkflowError.WORKFLOW_NOT_RUNNABLE,
              "The workflow "
                  + workflow.id()
                  + " has no steps block, or an empty one. Read it and follow it.")
          .hint(Hint.opencli("sitemap", "show", site.name(), "workflow:" + workflow.id()));
    }
    planner.tasks.forEach(task -> Values.refuseLoggedSecrets(task, parameters));
    return new Plan(site, workflow, parameters, planner.tasks, List.copyOf(planner.unchecked));
  }

  /** The problems of every workflow that has steps, and of every action with a steps block. */
  static List<Problem> lint(Call call, Site site) {
    List<Problem> problems = new ArrayList<>();
    for (Entry workflow : site.all(Kind.WORKFLOW)) {
      collect(problems, () -> problems.addAll(secretDefaults(workflow)));
      workflow.steps().forEach(block -> new Planner(call, site).lintLines(block, problems));
      if (!workflow.steps().isEmpty()) {
        collect(problems, () -> plan(call, site, workflow));
      }
    }
    for (Item action : site.items("action")) {
      action.steps().forEach(block -> new Planner(call, site).lintLines(block, problems));
    }
    return problems;
  }

  /** Goes past a bad line, which planning does not, so that lint shows them all at once. */
  private void lintLines(Line block, List<Problem> problems) {
    collect(
        problems,
        () -> {
          for (Step step : steps(block)) {
            Line at = new Line(block.file(), step.line(), "");
            if (!callsAction(step)) {
              collect(problems, () -> located(at, () -> parse(step)));
            }
          }
        });
  }

  private static void collect(List<Problem> problems, Runnable check) {
    try {
      check.run();
    } catch (Failure failure) {
      if (failure.is(SitemapError.SITEMAP_INVALID)) {
        problems.add(Problem.of(failure));
      } else if (!failure.is(WorkflowError.WORKFLOW_NOT_RUNNABLE)) {
        throw failure;
      }
    }
  }

  private static List<Problem> secretDefaults(Entry workflow) {
    return Parameter.of(workflow).stream()
        .filter(each -> each.secret() && !Objects.requireNonNullElse(each.fallback(), "").isEmpty())
        .map(
            each ->
                Problem.error(
                    workflow.field("params").orElseThrow().at(),
                    "secret",
                    "The secret parameter " + each.name() + " has a default."))
        .toList();
  }

  private void addBlock(Line block, Place place) {
    steps(block).forEach(step -> add(block, step, place));
  }

  private static List<Step> steps(Line block) {
    return located(block, () -> Script.lines(block.text(), block.number()));
  }

  @CanIgnoreReturnValue
  private static <T> T located(Line at, Supplier<T> work) {
    try {
      return work.get();
    } catch (Failure failure) {
      if (failure.is(SitemapError.SITEMAP_INVALID)) {
        throw failure;
      }
      int line = (Integer) failure.detail("line").orElse(at.number());
      throw Problem.invalid(new Line(at.file(), line, ""), failure.message());
    }
  }

  private void add(Line block, Step step, Place place) {
    Line at = new Line(block.file(), step.line(), step.spelled());
    if (++expanded > Script.MAX_STEPS) {
      throw Problem.invalid(at, "A workflow may have at most 10,000 steps, with its actions'.");
    }
    if (callsAction(step)) {
      callAction(at, step, place.scope());
      return;
    }
    Alternatives commands = located(at, () -> parse(step));
    commands.commands().stream()
        .filter(each -> each.command().access() != Command.Access.CODE)
        .forEach(each -> requireKnown(at, Template.names(each), place.scope()));
    if (step.name() != null) {
      if (parameters.contains(step.name())) {
        throw Problem.invalid(at, "The result " + step.name() + " has the name of a parameter.");
      }
      names.add(step.name());
    }
    tasks.add(new Task(at, step.name(), commands, place.scope(), place.action(), place.role()));
  }

  @CanIgnoreReturnValue
  private Alternatives parse(Step step) {
    Alternatives commands = Alternatives.parse(call, session, step);
    for (Invocation each : commands.commands()) {
      if (FORBIDDEN.contains(each.command().name())) {
        throw Failure.usage("`" + each.command().name() + "` cannot be a step of a workflow.");
      }
    }
    commands.commands().forEach(Template::checkAhead);
    return commands;
  }

  private void requireKnown(Line at, Collection<String> used, Scope scope) {
    for (String name : used) {
      if (!names.contains(name) && !scope.defines(name)) {
        throw Problem.invalid(
            at,
            "{"
                + name
                + "} is neither in `params` nor an earlier result. For the text itself, write {{"
                + name
                + "}}.");
      }
    }
  }

  private static boolean callsAction(Step step) {
    return step.alternatives().stream()
        .anyMatch(words -> words.get(0).matches("(?is)action(:.*)?"));
  }

  private void callAction(Line at, Step step, Scope outer) {
    if (step.name() != null || step.alternatives().size() > 1) {
      throw Problem.invalid(
          at, "An action stands alone on its line, without `||` or a result's name.");
    }
    if (outer.depth() == MAX_DEPTH) {
      throw Problem.invalid(at, "Actions call each other in a circle, or more than 8 deep.");
    }
    List<String> reference = new ArrayList<>();
    Map<String, String> arguments = new TreeMap<>();
    for (String word : step.alternatives().get(0)) {
      int equals = word.indexOf('=');
      if (equals > 0) {
        arguments.put(word.substring(0, equals), word.substring(equals + 1));
        requireKnown(at, Template.names(word), outer);
      } else {
        reference.add(word);
      }
    }
    String spelled = String.join(" ", reference).replaceFirst("(?i)^action:? ?", "");
    expand(at, find(at, Reference.action(spelled)), new Scope(arguments, outer));
  }

  private Item find(Line at, Reference reference) {
    List<Item> found = site.items(reference);
    if (found.isEmpty()) {
      site.all(Kind.PAGE).forEach(Entry::requireReadable);
      throw Problem.invalid(at, reference.spelled() + " does not exist.");
    }
    if (found.size() > 1) {
      throw Problem.invalid(
          at,
          "Several pages have this action. Write one of "
              + found.stream().map(each -> Subject.action(each).spelled()).toList()
              + ".");
    }
    found.get(0).owner().requireReadable();
    return found.get(0);
  }

  private void expand(Line calledAt, Item action, Scope scope) {
    List<String> patterns = action.owner().texts("url_patterns");
    if (!patterns.isEmpty()) {
      Line at =
          calledAt.withText(
              "the page " + action.owner().id() + ": " + String.join(" or ", patterns));
      tasks.add(new Task(at, null, new Alternatives(List.of(), false), scope, action, "pre"));
    }
    addConditions(new Place(scope, action, "pre"), action.field("pre"));
    int before = tasks.size();
    Place doing = new Place(scope, action, "do");
    if (action.steps().isEmpty()) {
      action.field("do").forEach(line -> addInline(line, doing));
    } else {
      action.steps().forEach(block -> addBlock(block, doing));
    }
    if (tasks.size() == before) {
      throw Problem.invalid(action.heading(), "action:" + action.id() + " has no command to run.");
    }
    addConditions(new Place(scope, action, "post"), action.field("post"));
  }

  private void addConditions(Place place, List<Line> conditions) {
    for (Line condition : conditions) {
      if (CHECK.matcher(condition.text()).matches()) {
        addInline(condition, place);
      } else {
        unchecked.add(
            requireNonNull(place.action()).id() + " " + place.role() + ": " + condition.text());
      }
    }
  }

  /** A field of an action, where Markdown's backticks mark a whole command or quote one word. */
  private void addInline(Line line, Place place) {
    String text =
        SPAN.matcher(line.text())
            .replaceAll(
                span -> {
                  String before =
                      line.text().substring(Math.max(0, span.start() - 3), span.start());
                  boolean isCommand = span.start() == 0 || before.strip().endsWith("||");
                  return Matcher.quoteReplacement(
                      isCommand ? span.group(1) : Hint.quote(span.group(1)));
                });
    for (Step step : steps(line.withText(text))) {
      List<List<String>> ours =
          step.alternatives().stream()
              .filter(words -> !words.get(0).equals("opencli") || words.indexOf("browser") == 1)
              .map(words -> words.get(0).equals("opencli") ? words.subList(2, words.size()) : words)
              .filter(words -> !words.isEmpty())
              .toList();
      if (ours.isEmpty()) {
        throw Problem.invalid(
            line, "This only calls an OpenCLI site adapter, which cannot run here.");
      }
      add(line, new Step(step.line(), step.name(), ours), place);
    }
  }
}
