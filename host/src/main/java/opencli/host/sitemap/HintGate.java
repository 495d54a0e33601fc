package opencli.host.sitemap;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Gate;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;

/**
 * Tells the caller of {@code bind}, {@code open}, {@code analyze} and {@code state} of a sitemap.
 */
public final class HintGate implements Gate {
  private static final Logger LOG = Logger.getLogger(HintGate.class.getName());
  private static final Set<String> ARRIVALS = Set.of("bind", "open", "analyze");

  private final Library library;
  private final Surveyor surveyor;

  public HintGate(Library library, Surveyor surveyor) {
    this.library = library;
    this.surveyor = surveyor;
  }

  @Override
  public Reply around(Call call, Supplier<Reply> command) {
    Reply reply = command.get();
    String name = call.invocation().command().name();
    boolean isState = name.equals("state") && !call.invocation().args().words().containsKey("diff");
    if (!isState && !ARRIVALS.contains(name)) {
      return reply;
    }
    try {
      Tab tab = call.tab();
      Progress progress = call.progress().phase(Command.DEFAULT_TIMEOUT);
      Surveyor.View view = surveyor.glance(progress, tab, surveyor.url(progress, tab));
      return view.site()
          .map(site -> new Summary(site, library.today()))
          .map(
              summary ->
                  isState
                      ? withLine(reply, summary, view)
                      : reply.and(Fields.of("sitemap", summary.hint(call.hint("sitemap")))))
          .orElse(reply);
    } catch (Failure failure) {
      // The command has run, so a sitemap that cannot be read must not turn it into an error.
      LOG.log(Level.FINE, "No sitemap hint", failure);
      return reply;
    }
  }

  private static Reply withLine(Reply state, Summary summary, Surveyor.View view) {
    Optional<Entry> page = view.page();
    Reply both = state.and(Fields.of("sitemap", summary.brief(page)));
    return state.text() == null
        ? both
        : new Reply(
            both.value(),
            state.text().stripTrailing() + "\n" + summary.line(page),
            state.exitStatus());
  }
}
