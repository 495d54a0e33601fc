package opencli.host.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.Page;
import opencli.host.page.PageError;
import opencli.host.page.PageFunction;
import opencli.host.page.Ref;
import opencli.host.progress.Attempt;
import opencli.host.snapshot.PageText;
import opencli.host.tab.Frame;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** {@code find} and {@code frames}. */
final class FindCommands {
  private static final PageFunction<Matches> FIND = new PageFunction<>("find", Matches.class);
  private static final Set<String> NOT_FOR_FIND = Set.of("target", "nth");
  private static final int MAX_LIMIT = 20_000;

  private static final Param<String> CSS =
      Param.option("css", "A CSS selector, which also reaches into shadow roots.");
  private static final Param<Integer> LIMIT =
      Param.option("limit", Param.Type.COUNT, "The most entries to list.").orElse(50);
  private static final Param<Integer> TEXT_MAX =
      Param.option("text-max", Param.Type.COUNT, "The most characters of an entry's text.")
          .orElse(120);

  private record Search(
      @Nullable String css,
      Target.@Nullable Locator locator,
      int limit,
      int textMax,
      boolean reveal) {}

  private record Matches(int count, List<Entry> entries) {}

  private record Entry(
      Map<String, String> attrs,
      @Nullable JsonNode compound,
      @Nullable String name,
      Ref ref,
      String role,
      String tag,
      String text,
      boolean visible) {}

  private FindCommands() {}

  static List<Command> all() {
    return List.of(
        Command.named("find", Scope.PAGE, Access.READ)
            .summary("List the elements that match, hidden ones too, each with a ref.")
            .example("find --role button --name Save")
            .params(CSS)
            .params(
                TargetParams.ONE.required().stream()
                    .filter(param -> !NOT_FOR_FIND.contains(param.name()))
                    .toList())
            .params(LIMIT, TEXT_MAX)
            .runs(FindCommands::find),
        Command.named("frames", Scope.PAGE, Access.READ)
            .summary(
                "List the page's frames, of any origin and depth, with the index that --frame takes.")
            .runs(FindCommands::frames));
  }

  private static Reply find(Call call) {
    Search search =
        new Search(
            call.find(CSS).orElse(null),
            TargetParams.ONE.locator(call).orElse(null),
            Math.min(call.get(LIMIT), MAX_LIMIT),
            call.get(TEXT_MAX),
            call.has(Command.REVEAL));
    if ((search.css() == null) == (search.locator() == null)) {
      throw Failure.usage(
          "`find` takes either --css or a locator, such as --role button --name Save.");
    }
    Page page = Page.of(call.tab());
    Map<Frame, Matches> found =
        Attempt.repeat(
            call.progress(),
            () ->
                page.attempt(
                    call.progress(),
                    () ->
                        searched(call)
                            .then(
                                frames ->
                                    Attempt.done(
                                        page.inEach(call.progress(), frames, FIND, search)))));
    int total = found.values().stream().mapToInt(Matches::count).sum();
    if (total == 0) {
      throw miss(call, search);
    }
    List<Fields> entries = new ArrayList<>();
    int before = 0;
    for (var inFrame : found.entrySet()) {
      List<Entry> own = inFrame.getValue().entries();
      for (int i = 0; i < own.size() && entries.size() < search.limit(); i++) {
        entries.add(
            listed(own.get(i), before + i)
                .and(
                    "frame",
                    inFrame.getKey().isMain()
                        ? null
                        : Targets.childFrames(call.progress(), call.tab())
                            .indexOf(inFrame.getKey())));
      }
      before += search.css() == null ? inFrame.getValue().count() : 0;
    }
    return Reply.json(
        Fields.of("entries", entries)
            .and("matches_n", total)
            .and(
                "left_out",
                total > entries.size()
                    ? (total - entries.size()) + " more; raise --limit, or narrow the search"
                    : null));
  }

  private static Attempt<List<Frame>> searched(Call call) {
    return call.find(TargetParams.FRAME)
        .map(
            named ->
                Attempt.done(List.of(Targets.frame(call.progress(), call.tab(), named).orThrow())))
        .orElseGet(() -> Attempt.done(call.tab().frames().all(call.progress())));
  }

  private static Fields listed(Entry entry, int nth) {
    return Fields.of("attrs", Maps.transformValues(entry.attrs(), PageText::visible))
        .and("compound", entry.compound())
        .and("name", entry.name() == null ? null : PageText.visible(entry.name()))
        .and("nth", nth)
        .and("ref", entry.ref())
        .and("role", entry.role())
        .and("tag", entry.tag())
        .and("text", PageText.visible(entry.text()))
        .and("visible", entry.visible());
  }

  private static Failure miss(Call call, Search search) {
    return new Failure(
            search.css() == null ? FindError.SEMANTIC_NOT_FOUND : PageError.SELECTOR_NOT_FOUND,
            "Nothing matches "
                + Json.write(search.css() == null ? search.locator() : search.css())
                + ".")
        .hint(call.hint("state"))
        .with("matches_n", 0);
  }

  private static Reply frames(Call call) {
    List<Frame> frames = Targets.childFrames(call.progress(), call.tab());
    List<String> ids = frames.stream().map(Frame::id).toList();
    return Reply.json(
        frames.stream()
            .map(
                frame -> {
                  int parent = ids.indexOf(frame.parentId());
                  return Fields.of("index", ids.indexOf(frame.id()))
                      .and("frameId", frame.id())
                      .and("url", Ascii.truncate(frame.url(), 2000, "…"))
                      .and("name", Ascii.truncate(frame.name(), 200, "…"))
                      .and("parent", parent < 0 ? null : parent);
                })
            .toList());
  }

  /** A search that finds nothing is a plain failure, where a write's miss is wrong usage. */
  private enum FindError implements ErrorCode {
    SEMANTIC_NOT_FOUND
  }
}
