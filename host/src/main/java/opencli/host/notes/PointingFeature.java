package opencli.host.notes;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Feature;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.command.Services;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.handover.OwnersTurn;
import opencli.host.handover.Task;
import opencli.host.json.Fields;
import opencli.host.page.Described;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.port.ExtensionCall;
import opencli.host.port.ExtensionPort;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import org.jspecify.annotations.Nullable;

/**
 * {@code pick} and {@code annotate}. The session is shut out meanwhile, so it cannot press for the
 * owner.
 */
public final class PointingFeature implements Feature {
  private static final Param<String> MESSAGE =
      Param.positional("message", "What to ask the owner.").orElse("");
  private static final ExtensionCall<Boolean> IS_POSSIBLE =
      new ExtensionCall<>("pointing.isPossible", Boolean.class);
  private static final PageFunction<Picked> TAKE_PICKED =
      new PageFunction<>("takePicked", Picked.class);

  private record Picked(@Nullable Described element, Note.@Nullable Anchor anchor) {}

  private final ExtensionPort port;
  private final NoteCommands notes;

  public PointingFeature(Services services) {
    port = services.port();
    notes = new NoteCommands(services);
  }

  @Override
  public List<Command> commands() {
    Stream<Command> own =
        Stream.of(
            Command.named("pick", Scope.PAGE, Access.READ)
                .summary(
                    "Ask the owner to click an element, and return its ref. The element is not pressed.")
                .example("pick 'Which invoice do you mean?'")
                .params(MESSAGE)
                .timeout(OwnersTurn.DEFAULT_TIMEOUT)
                .runs(this::pick),
            Command.named("annotate", Scope.PAGE, Access.READ)
                .summary(
                    "Let the owner leave numbered notes on elements, and wait until they are done.")
                .example("annotate 'Mark what should change'")
                .params(MESSAGE, OwnersTurn.NO_WAIT)
                .timeout(OwnersTurn.DEFAULT_TIMEOUT)
                .runs(this::annotate));
    return Stream.concat(own, notes.commands().stream()).toList();
  }

  /** The owner may have used up the command's time, so this has its own. */
  static <R> Collection<R> inEachFrame(Call call, PageFunction<R> function, Object args) {
    Progress progress = call.progress().phase(Command.DEFAULT_TIMEOUT);
    Page page = Page.of(call.tab());
    return Attempt.repeat(
        progress,
        () ->
            page.attempt(
                progress,
                () ->
                    Attempt.done(
                        page.inEach(progress, call.tab().frames().all(progress), function, args)
                            .values())));
  }

  private Reply pick(Call call) {
    OwnersTurn turn = ask(call, Task.PICK);
    try {
      if (!turn.endsInTime(call)) {
        throw new Failure(CommonError.TIMEOUT, "The owner picked nothing in time.");
      }
    } finally {
      turn.withdraw();
    }
    for (Picked picked : inEachFrame(call, TAKE_PICKED, Map.of())) {
      if (picked.element() != null && picked.anchor() != null) {
        return Reply.json(
            Fields.of("ref", picked.element().ref()).andAll(picked.anchor().describe()));
      }
    }
    throw new Failure(PageError.NOT_FOUND, "The element that the owner picked has left the page.")
        .hint(call.hint("pick"));
  }

  private Reply annotate(Call call) {
    OwnersTurn turn = ask(call, Task.ANNOTATE);
    if (call.has(OwnersTurn.NO_WAIT)) {
      return OwnersTurn.waiting(call);
    }
    if (!turn.endsInTime(call)) {
      throw OwnersTurn.stillWaiting(call);
    }
    long unread = notes.countUnreadOnSite(call);
    return Reply.json(
        Fields.of("new_notes", unread)
            .and("hint", unread > 0 ? call.hint("notes", "--site") : null));
  }

  private OwnersTurn ask(Call call, Task task) {
    if (!port.call(call.progress(), IS_POSSIBLE, Map.of("tabId", call.tab().id()))) {
      throw new Failure(
          PointingError.PAGE_NOT_POINTABLE,
          "The tab shows no web page that the owner could point in.");
    }
    OwnersTurn turn = OwnersTurn.of(call.tab());
    turn.begin(task, call.get(MESSAGE));
    return turn;
  }
}
