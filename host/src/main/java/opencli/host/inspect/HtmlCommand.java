package opencli.host.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.page.PageFunction;
import opencli.host.snapshot.Scoping;
import opencli.host.snapshot.SeeingError;
import opencli.host.target.Located;
import opencli.host.target.Target;
import opencli.host.target.TargetParams;
import opencli.host.target.Targets;
import org.jspecify.annotations.Nullable;

/** {@code get html}. */
final class HtmlCommand {
  private static final PageFunction<Html> HTML = new PageFunction<>("html", Html.class);
  private static final PageFunction<Tree> TREE = new PageFunction<>("htmlTree", Tree.class);

  private static final Param<String> SELECTOR =
      Param.option("selector", "A CSS selector or a ref; by default the whole document.");
  private static final Param<String> AS =
      Param.option("as", "`html`, or `json` for a tree.").orElse("html");
  private static final Param<Integer> MAX =
      count("max", SeeingError.INVALID_MAX, "The most characters of HTML, or 0 for all.")
          .orElse(GetCommands.USUAL_MAX);
  private static final Param<Integer> DEPTH =
      count("depth", SeeingError.INVALID_BUDGET, "The tree's levels below its root.");
  private static final Param<Integer> CHILDREN_MAX =
      count("children-max", SeeingError.INVALID_BUDGET, "The most children of a node in the tree.");
  private static final Param<Integer> TEXT_MAX =
      count(
          "text-max",
          SeeingError.INVALID_BUDGET,
          "The most characters of a node's text in the tree.");

  private record Html(String html, int total) {}

  /** Its nodes are in document order. */
  private record Tree(List<Node> nodes, boolean cutByDepth, int childrenDropped, int textsCut) {}

  private record Node(
      int depth, String tag, Map<String, String> attrs, String text, @Nullable JsonNode compound) {}

  private HtmlCommand() {}

  static Command declare() {
    return Command.named("get html", Scope.PAGE, Access.READ)
        .summary("Print an element's HTML, hidden parts too, or its tree as JSON.")
        .example("get html --selector form --as json --depth 2")
        .params(TargetParams.ONE.optional())
        .params(SELECTOR, AS, MAX, DEPTH, CHILDREN_MAX, TEXT_MAX)
        .runs(HtmlCommand::run);
  }

  private static Reply run(Call call) {
    Target target = Scoping.of(call, SELECTOR).orElse(Target.of(":root").forReading());
    return switch (call.get(AS).toLowerCase(Locale.ROOT)) {
      case "html" -> html(call, target);
      case "json" -> tree(call, target);
      default ->
          throw new Failure(
              SeeingError.INVALID_FORMAT,
              "--as must be html or json, not " + Json.write(call.get(AS)) + ".");
    };
  }

  private static Reply html(Call call, Target target) {
    Located<Html> found =
        Targets.call(
            call.progress(),
            call.tab(),
            target,
            HTML,
            Fields.of("max", call.get(MAX)).and("reveal", call.has(Command.REVEAL)));
    Html html = found.value();
    boolean cut = html.html().length() < html.total();
    String note =
        cut
            ? "<!-- opencli: truncated "
                + html.html().length()
                + " of "
                + html.total()
                + " chars; --max 0 prints all -->\n"
            : "";
    return Reply.text(
        note + inert(html.html()),
        Fields.of("value", html.html())
            .and("total_chars", html.total())
            .flag("truncated", cut)
            .andAll(found.confidence()));
  }

  /** Control characters would drive a terminal. As references they mean the same in HTML. */
  private static String inert(String html) {
    return Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]")
        .matcher(html)
        .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
  }

  private static Reply tree(Call call, Target target) {
    Fields limits =
        Fields.of("depth", call.find(DEPTH).orElse(null))
            .and("childrenMax", call.find(CHILDREN_MAX).orElse(null))
            .and("textMax", call.find(TEXT_MAX).orElse(null))
            .and("reveal", call.has(Command.REVEAL));
    Located<Tree> found = Targets.call(call.progress(), call.tab(), target, TREE, limits);
    Tree tree = found.value();
    Fields truncated =
        new Fields()
            .flag("depth", tree.cutByDepth())
            .and("children_dropped", tree.childrenDropped() > 0 ? tree.childrenDropped() : null)
            .and("text_truncated", tree.textsCut() > 0 ? tree.textsCut() : null);
    Optional<String> selector =
        Optional.ofNullable(target.word()).filter(word -> !word.equals(":root"));
    return Reply.json(
        Fields.of("matched", found.match().count())
            .and("selector", Json.MAPPER.getNodeFactory().pojoNode(selector.orElse(null)))
            .and("tree", nested(tree.nodes()))
            .and("truncated", truncated.asMap().isEmpty() ? null : truncated));
  }

  private static Fields nested(List<Node> nodes) {
    List<Fields> top = new ArrayList<>();
    List<List<Fields>> childrenByDepth = new ArrayList<>(List.of(top));
    for (Node node : nodes) {
      List<Fields> children = new ArrayList<>();
      childrenByDepth
          .get(node.depth())
          .add(
              Fields.of("attrs", node.attrs())
                  .and("children", children)
                  .and("compound", node.compound())
                  .and("tag", node.tag())
                  .and("text", node.text()));
      childrenByDepth.subList(node.depth() + 1, childrenByDepth.size()).clear();
      childrenByDepth.add(children);
    }
    return top.get(0);
  }

  /** A count whose misuse has a code of its own. */
  private static Param<Integer> count(String name, SeeingError code, String description) {
    Param.Type<Integer> plain = Param.Type.COUNT;
    Function<String, Optional<Integer>> parser =
        word ->
            Optional.of(
                plain.parse(
                    word,
                    () ->
                        new Failure(
                            code,
                            "--"
                                + name
                                + " must be "
                                + plain.expected()
                                + ", not "
                                + Json.write(word)
                                + ".")));
    return Param.option(
        name, new Param.Type<>(plain.json(), plain.expected(), List.of(), parser), description);
  }
}
