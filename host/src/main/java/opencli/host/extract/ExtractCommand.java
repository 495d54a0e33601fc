package opencli.host.extract;

import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.PageError;
import opencli.host.target.TargetParams;

/** {@code extract}: the page as Markdown, a chunk at a time. */
final class ExtractCommand {
  static final Param<String> SELECTOR =
      Param.option("selector", "Read only the first visible match of this CSS.");
  static final Param<Integer> CHUNK_SIZE =
      Param.option(
              "chunk-size",
              count(ExtractError.INVALID_CHUNK_SIZE, 1),
              "The most characters to give, from 100 to 200000.")
          .orElse(20_000);
  static final Param<Integer> START =
      Param.option(
              "start",
              count(ExtractError.INVALID_START, 0),
              "Go on from an earlier reply's next_start_char.")
          .orElse(0);

  private ExtractCommand() {}

  static Command declare() {
    return Command.named("extract", Scope.PAGE, Access.READ)
        .summary("Read the page's main content as Markdown, a chunk at a time.")
        .example("extract --selector article --chunk-size 8000")
        .params(SELECTOR, CHUNK_SIZE, START, TargetParams.FRAME)
        .timeout(Duration.ofSeconds(30))
        .runs(ExtractCommand::extract);
  }

  private static Reply extract(Call call) {
    Conversions.Converted page = convert(call);
    String text = page.markdown();
    Chunk chunk = Chunk.of(text, call.get(START), call.get(CHUNK_SIZE));
    return Reply.json(
        Fields.of("url", page.url())
            .and("title", page.title())
            .and("selector", call.has(SELECTOR) ? call.get(SELECTOR) : NullNode.instance)
            .and("total_chars", text.length())
            .and("chunk_size", chunk.end() - chunk.start())
            .and("start", chunk.start())
            .and("end", chunk.end())
            .and("next_start_char", chunk.end() < text.length() ? chunk.end() : NullNode.instance)
            .and("content", text.substring(chunk.start(), chunk.end()))
            .and("unread_frames", page.unreadFrames() > 0 ? page.unreadFrames() : null));
  }

  private static Conversions.Converted convert(Call call) {
    Conversions conversions = call.tab().part(Conversions.class);
    var part =
        new Conversions.Part(
            call.find(SELECTOR).orElse(null), call.find(TargetParams.FRAME).orElse(null));
    boolean revealed = call.has(Command.REVEAL);
    try {
      return conversions
          .kept(part, revealed)
          .filter(kept -> call.get(START) > 0)
          .orElseGet(() -> conversions.convert(call.progress(), part, revealed));
    } catch (Failure failure) {
      if (failure.is(PageError.INVALID_SELECTOR) || failure.is(PageError.SELECTOR_NOT_FOUND)) {
        throw new Failure(ExtractError.valueOf(failure.code().name()), failure.message());
      }
      throw failure;
    }
  }

  /** A whole number that is refused with a code of its own. */
  private static Param.Type<Integer> count(ExtractError code, int least) {
    String expected = "a whole number from " + least + " up";
    return new Param.Type<>(
        "integer",
        expected,
        List.of(),
        word -> {
          Optional<Integer> number =
              Param.Type.COUNT.parser().apply(word).filter(value -> value >= least);
          return Optional.of(
              number.orElseThrow(
                  () ->
                      new Failure(
                          code, "Expected " + expected + ", not " + Json.write(word) + ".")));
        });
  }
}
