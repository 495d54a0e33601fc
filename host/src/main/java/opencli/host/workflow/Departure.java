package opencli.host.workflow;

import java.util.Optional;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.failure.Failure;
import opencli.host.sitemap.Address;
import opencli.host.sitemap.Site;
import opencli.host.sitemap.Surveyor;

/** Makes sure that a run begins on its own site, and says what relative URLs are relative to. */
record Departure(Call call, Toolkit toolkit, Plan plan, Optional<Address> chosen) {
  static Failure unknownAddress(Site site) {
    return new Failure(
        WorkflowError.WORKFLOW_WRONG_SITE,
        "It is not known where your "
            + site.name()
            + " is. Give --base-url, or say so once: opencli sitemap init "
            + site.name()
            + " --url <address>.");
  }

  Optional<Address> base(Optional<Surveyor.View> view) {
    return chosen
        .or(() -> view.filter(this::isOnSite).map(Surveyor.View::url))
        .or(plan.site()::start);
  }

  /**
   * Opens the site in a session that shows nothing yet, and hands over a sign-in that stands before
   * it. A tab on any other page is left alone, since it may hold unsaved work.
   *
   * @param stoppedAt the origin on which a resumed run stopped, or empty
   */
  Optional<Surveyor.View> arrive(Optional<Surveyor.View> view, Task first, String stoppedAt) {
    if (first.opens()
        || view.filter(seen -> isOnSite(seen) || seen.url().origin().equals(stoppedAt))
            .isPresent()) {
      return view;
    }
    boolean blank = view.filter(seen -> seen.url().isWeb()).isEmpty();
    if (blank && stoppedAt.isEmpty()) {
      Address start = base(view).orElseThrow(() -> unknownAddress(plan.site()));
      call.run("open", Args.NONE.with("url", start.spelled()));
      return view;
    }
    if (!blank && plan.handsOver() && SignIn.isShown(call)) {
      SignIn.handOver(call, plan);
      Optional<Surveyor.View> after = toolkit.look(call);
      if (after.filter(this::isOnSite).isPresent()) {
        return after;
      }
    }
    Failure failure =
        new Failure(
            WorkflowError.WORKFLOW_WRONG_SITE,
            "The tab is not on " + plan.site().name() + ", so nothing was run.");
    base(view).ifPresent(start -> failure.hint(call.hint("open", start.spelled())));
    throw failure.with("effect", "none");
  }

  private boolean isOnSite(Surveyor.View view) {
    Site site = plan.site();
    return view.url().isWeb()
        && (view.site().filter(here -> here.name().equals(site.name())).isPresent()
            || chosen.filter(url -> url.origin().equals(view.url().origin())).isPresent()
            || site.declares(view.url()));
  }
}
