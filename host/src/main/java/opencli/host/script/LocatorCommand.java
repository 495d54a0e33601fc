package opencli.host.script;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.page.Nodes;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/**
 * Finds or reads the elements of a script's locator. It is a command so that policy and history
 * cover it, and is not in the catalog because only scripts can spell its question.
 */
final class LocatorCommand {
  private static final Param<String> QUESTION =
      Param.positional("question", "The locator and what to find out, as JSON.");
  private static final PageFunction<Answer> ASK = new PageFunction<>("askLocator", Answer.class);

  static final Command COMMAND =
      Command.named("locator", Scope.PAGE, Access.READ)
          .params(QUESTION)
          .timeout(Targets.READY)
          .runs(LocatorCommand::run);

  /**
   * @param root the ref at which the steps start
   * @param steps read by the page bundle, except those that enter a frame
   */
  private record Question(
      @Nullable Integer root,
      List<JsonNode> steps,
      String source,
      String ask,
      @Nullable String name) {}

  private record InFrame(
      Ref.@Nullable Handle root,
      List<JsonNode> steps,
      String source,
      String ask,
      @Nullable String name) {}

  private record Answer(@Nullable JsonNode value, @Nullable List<Ref> refs) {}

  private LocatorCommand() {}

  private static Reply run(Call call) {
    Question question = ScriptCalls.read(call.get(QUESTION), Question.class);
    Page page = Page.of(call.tab());
    Ref root =
        question.root() == null
            ? null
            : page.ref(question.root()).orElseThrow(() -> gone(question));
    return Reply.json(
        Attempt.repeat(
            call.progress(),
            () ->
                page.attempt(
                    call.progress(),
                    () -> {
                      String frameId =
                          root == null ? call.tab().frames().main().id() : root.frameId();
                      return ask(
                          call,
                          frameId,
                          root == null ? null : root.handle(),
                          question.steps(),
                          question);
                    })));
  }

  private static Attempt<Answer> ask(
      Call call,
      String frameId,
      Ref.@Nullable Handle root,
      List<JsonNode> steps,
      Question question) {
    Progress progress = call.progress();
    Page page = Page.of(call.tab());
    Optional<Frame> frame = call.tab().frames().find(progress, frameId);
    if (frame.isEmpty()) {
      return Attempt.notYet(gone(question));
    }
    int entry = steps.stream().map(step -> step.path("by").asText()).toList().indexOf("frame");
    if (entry < 0) {
      return page.once(
          progress,
          frame.get(),
          ASK,
          new InFrame(root, steps, question.source(), question.ask(), question.name()));
    }
    Nodes.adoptFrames(progress, page, frame.get(), call.tab().frames().all(progress));
    return page.once(
            progress,
            frame.get(),
            ASK,
            new InFrame(root, steps.subList(0, entry), question.source(), "frame", null))
        .then(
            owner ->
                ask(
                    call,
                    requireNonNull(owner.value()).asText(),
                    null,
                    steps.subList(entry + 1, steps.size()),
                    question));
  }

  private static Failure gone(Question question) {
    return new Failure(
        PageError.NOT_FOUND,
        question.source() + " belongs to a document that has since been left.");
  }
}
