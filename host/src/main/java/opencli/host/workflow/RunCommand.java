package opencli.host.workflow;

import java.util.Map;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.sitemap.Address;
import opencli.host.sitemap.Surveyor;

/** Declares {@code workflow run}, and decides where a run begins. */
final class RunCommand {
  static final Param<String> ID =
      Param.positional("id", "A workflow of the site in view, or <site>/<id>.");
  static final Param<String> PARAM =
      Param.option("param", "A parameter, as name=value.").repeated().asSecret();
  static final Param<Boolean> DRY_RUN =
      Param.flag("dry-run", "Check the steps and print them with their values, and run none.");
  static final Param<String> BASE_URL =
      Param.option("base-url", "Where the site is, if not where its sitemap says.");
  private static final Param<Boolean> RESUME =
      Param.flag("resume", "Go on from the step at which this session's last run stopped.");
  private static final Param<Boolean> SKIP =
      Param.flag("skip", "With --resume: take that step as done.");
  private static final Param<Boolean> RETRY =
      Param.flag("retry", "With --resume: run that step again although its effect is unknown.");

  private final Toolkit toolkit;

  RunCommand(Toolkit toolkit) {
    this.toolkit = toolkit;
  }

  Command declaration() {
    return Command.named("workflow run", Command.Scope.SESSION, Command.Access.COMPOSITE)
        .summary(
            "Run a sitemap's workflow. It stops where the page differs, and hands over at a sign-in.")
        .example("workflow run send --param to=ada@example.com")
        .params(ID, PARAM, DRY_RUN, RESUME, SKIP, RETRY, BASE_URL)
        .runs(this::run);
  }

  private Reply run(Call call) {
    if ((call.has(SKIP) || call.has(RETRY))
        && (!call.has(RESUME) || call.has(SKIP) == call.has(RETRY))) {
      throw Failure.usage("Give one of --skip and --retry, and only with --resume.");
    }
    Optional<Surveyor.View> view = toolkit.look(call);
    Listing.Found found = new Listing(toolkit).find(call, call.get(ID), view);
    Plan plan = Planner.plan(call, found.site(), found.workflow());
    Optional<Checkpoint> saved =
        call.has(RESUME) ? Optional.of(checkpoint(call, plan)) : Optional.empty();
    Values values =
        new Values(
            plan,
            Values.given(call.all(PARAM)),
            saved.map(Checkpoint::params).orElse(Map.of()),
            call.caller());
    Journal journal = new Journal(toolkit.checkpoints(), call.sessionName(), plan, values);
    saved.ifPresent(checkpoint -> resume(call, plan, journal, checkpoint));
    Optional<Address> chosen =
        call.find(BASE_URL).or(() -> saved.map(Checkpoint::base)).map(Address::ofWeb);
    Departure departure = new Departure(call, toolkit, plan, chosen);
    Run.check(plan, values);
    if (!call.has(DRY_RUN) && !journal.isFinished()) {
      view = departure.arrive(view, journal.task(), saved.map(Checkpoint::origin).orElse(""));
    }
    Run run = new Run(call, toolkit, plan, values, journal, departure.base(view).orElse(null));
    if (call.has(DRY_RUN)) {
      return run.describe();
    }
    if (saved.isEmpty()) {
      journal.forget();
    }
    return run.execute();
  }

  private Checkpoint checkpoint(Call call, Plan plan) {
    return toolkit
        .checkpoints()
        .find(call.sessionName(), plan)
        .orElseThrow(
            () ->
                new Failure(
                    WorkflowError.WORKFLOW_NOTHING_TO_RESUME,
                    "This session has no unfinished run of " + plan.id() + "."));
  }

  private static void resume(Call call, Plan plan, Journal journal, Checkpoint saved) {
    journal.restore(saved);
    if (call.has(SKIP) && !journal.isFinished()) {
      journal.advance();
    } else if (saved.uncertain() && !call.has(RETRY)) {
      throw new Failure(
              WorkflowError.WORKFLOW_EFFECT_UNKNOWN,
              "Step "
                  + journal.step()
                  + " may have taken effect. Look at the page, then resume with --skip if it did, or with --retry if it did not.")
          .hint(call.hint("state"))
          .with("step", journal.step())
          .with(
              "expected", journal.isFinished() ? null : plan.tasks().get(saved.next()).at().text());
    }
  }
}
