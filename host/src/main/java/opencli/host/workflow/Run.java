package opencli.host.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import opencli.host.batch.Alternatives;
import opencli.host.batch.Outcome;
import opencli.host.batch.Placeholders;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Invocation;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.navigation.NavigationFeature;
import opencli.host.progress.Progress;
import opencli.host.sitemap.Address;
import opencli.host.sitemap.Entry;
import opencli.host.sitemap.Site;
import opencli.host.sitemap.Surveyor;
import opencli.host.tab.Frame;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** Carries out a plan in one session. */
final class Run {
  private static final int MAX_HANDOVERS = 3;

  private final Call call;
  private final Toolkit toolkit;
  private final Plan plan;
  private final Values values;
  private final Journal journal;
  private final @Nullable Address base;
  private final Set<String> resultNames;

  /** The document that was last seen not to be a sign-in. */
  private @Nullable Frame cleared;

  /** Where the owner ended a hand-over. If that still looks like a sign-in, they know better. */
  private @Nullable Address waived;

  private String origin = "";
  private int handovers;

  Run(
      Call call,
      Toolkit toolkit,
      Plan plan,
      Values values,
      Journal journal,
      @Nullable Address base) {
    this.call = call;
    this.toolkit = toolkit;
    this.plan = plan;
    this.values = values;
    this.journal = journal;
    this.base = base;
    resultNames =
        plan.tasks().stream()
            .map(Task::result)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    // Refuses a relative URL that has no base before any step has run.
    plan.tasks().forEach(task -> filled(task, values.all()));
  }

  /** Checks every step with its parameters in place. Only results are not known yet. */
  static void check(Plan plan, Values values) {
    for (Task task : plan.tasks()) {
      try {
        task.filled(values.all()).commands().forEach(Template::checkAhead);
      } catch (Failure refused) {
        throw Failure.usage(
            task.at().where() + ": " + values.masked(refused.message()) + " No step was run.");
      }
    }
  }

  /** What would run, with the values in place and the secret ones masked. */
  Reply describe() {
    List<Fields> steps = new ArrayList<>();
    for (int index = journal.step() - 1; index < plan.tasks().size(); index++) {
      Task task = plan.tasks().get(index);
      String command =
          task.checksPage()
              ? "on " + task.at().text()
              : values.masked(filled(task, values.all()).spelled(task.result()));
      steps.add(
          Fields.of("step", index + 1)
              .and("run", command)
              .and("in", task.context())
              .flag("writes", task.commands().writes()));
    }
    return Reply.json(
        head()
            .flag("dry_run", true)
            .and("params", values.shown())
            .and("steps", steps)
            .and("unchecked", unchecked()));
  }

  Reply execute() {
    int first = journal.step();
    while (!journal.isFinished()) {
      Task task = journal.task();
      call.caller()
          .status("[" + journal.step() + "/" + plan.tasks().size() + "] " + task.at().text());
      Optional<Failure> failure = attempt(task);
      if (failure.isPresent()) {
        throw stop(journal.task(), failure.get());
      }
    }
    journal.forget();
    Fields reply =
        head()
            .and("ok", true)
            .and("steps", plan.tasks().size())
            .and("resumed_at", first > 1 ? first : null);
    reply.and("handovers", handovers > 0 ? handovers : null).and("results", journal.shownResults());
    return Reply.json(
        reply.and("unchecked", unchecked()).and("warning", Marks.clear(toolkit.overlay(), plan)));
  }

  /** Moves the journal on, or back after a sign-in, unless it returns the failure to stop with. */
  private Optional<Failure> attempt(Task task) {
    try {
      if (!task.opens() && meetsNewSignIn()) {
        handOver();
        return Optional.empty();
      }
      Optional<Failure> failure = task.checksPage() ? checkPage(task) : perform(task);
      if (failure.isPresent() && isSignInInstead(failure.get())) {
        handOver();
        return Optional.empty();
      }
      return failure;
    } catch (Failure interruption) {
      return Optional.of(interruption);
    }
  }

  private Optional<Failure> perform(Task task) {
    Map<String, String> known = task.scope().values(journal.known());
    for (String name : task.names()) {
      if (resultNames.contains(name) && !known.containsKey(name)) {
        throw Failure.usage(
            "The result {"
                + name
                + "} has no value: its step was skipped, or was secret and not saved.");
      }
    }
    Alternatives commands = filled(task, journal.known());
    if (task.commits()) {
      journal.save(true, base, origin);
    }
    Outcome outcome = commands.run(call);
    if (outcome instanceof Outcome.Failed failed) {
      return Optional.of(failed.failure());
    }
    if (task.result() != null) {
      journal.keep(task.result(), resultOf(outcome), outcome.command().args().has(Command.REVEAL));
    }
    journal.advance();
    if (task.commits()) {
      saveIfPossible(false);
    }
    return Optional.empty();
  }

  private static JsonNode resultOf(Outcome outcome) {
    if (!(outcome instanceof Outcome.Done done)) {
      return Json.MAPPER.nullNode();
    }
    JsonNode printed = Json.tree(done.printed());
    return done.command().command().name().startsWith("get ") && printed.has("value")
        ? printed.get("value")
        : printed;
  }

  /** An application may change its address a moment after the click that leads there. */
  private Optional<Failure> checkPage(Task task) {
    Entry page = requireNonNull(task.action()).owner();
    Progress progress = call.progress().phase(Targets.READY).atMost(Targets.READY);
    while (!Site.allows(page, here())) {
      if (progress.isExpired()) {
        // Through the command, which says no more than the owner's policy allows.
        String shown = call.run("get url", Args.NONE).text();
        return Optional.of(
            new Failure(WorkflowError.WRONG_PAGE, "The tab is at " + shown + ".")
                .with("effect", "none"));
      }
      progress.pause(Duration.ofMillis(50));
    }
    journal.advance();
    return Optional.empty();
  }

  /** Looks once at each address, before a step could type into a sign-in form. */
  private boolean meetsNewSignIn() {
    if (!journal.task().commands().needsPage() && !journal.task().checksPage()) {
      return false;
    }
    Address url = here();
    origin = url.origin();
    Frame document = call.takeTurn().frames().main();
    if (!mayHandOver()
        || plan.hasSecrets()
        || Surveyor.isSameDocument(cleared, document)
        || url.equals(waived)) {
      return false;
    }
    cleared = document;
    return SignIn.isShown(call);
  }

  private boolean isSignInInstead(Failure failure) {
    return mayHandOver()
        && Outcome.isAboutThePage(failure)
        && !Outcome.mayHaveActed(failure)
        && !Alternatives.isOver(call)
        && SignIn.isShown(call);
  }

  private boolean mayHandOver() {
    return plan.handsOver() && handovers < MAX_HANDOVERS;
  }

  private void handOver() {
    handovers++;
    journal.rewind();
    saveIfPossible(false);
    SignIn.handOver(call, plan);
    waived = SignIn.isShown(call) ? here() : null;
  }

  private Address here() {
    return toolkit.surveyor().url(call.progress().phase(Command.DEFAULT_TIMEOUT), call.takeTurn());
  }

  @CanIgnoreReturnValue
  private Alternatives filled(Task task, Map<String, String> top) {
    return task.filled(top).map(step -> absolute(step, afresh(step)));
  }

  /** What an earlier run left on the page could pass this run's checks. */
  private static Args afresh(Invocation step) {
    return step.command().params().contains(NavigationFeature.AFRESH)
        ? step.args().with(NavigationFeature.AFRESH.name(), "true")
        : step.args();
  }

  private Args absolute(Invocation step, Args args) {
    List<String> url = args.words().getOrDefault("url", List.of());
    if (url.size() != 1
        || !Template.isRelativeUrl(step.command(), "url", url.get(0))
        || Placeholders.ANY.matcher(url.get(0)).lookingAt()) {
      return args;
    }
    if (base == null) {
      throw Departure.unknownAddress(plan.site());
    }
    return args.with("url", base.resolve(url.get(0)));
  }

  private Failure stop(Task task, Failure seen) {
    saveIfPossible(Outcome.mayHaveActed(seen));
    // After a sign-in the page may differ only because the owner was sent somewhere else.
    boolean drifted = Outcome.isAboutThePage(seen) && !Alternatives.isOver(call) && handovers == 0;
    return new Stop(call, plan, values, task, journal.step())
        .failure(seen, drifted ? toolkit.overlay() : null)
        .with("results", journal.shownResults());
  }

  private void saveIfPossible(boolean uncertain) {
    try {
      journal.save(uncertain, base, origin);
    } catch (Failure unwritable) {
      // What was saved before the last write still stands, and it errs on the safe side.
      call.caller().status(unwritable.message());
    }
  }

  private Fields head() {
    return Fields.of("workflow", plan.workflow().id()).and("site", plan.site().name());
  }

  private @Nullable List<String> unchecked() {
    return plan.unchecked().isEmpty() ? null : plan.unchecked();
  }
}
