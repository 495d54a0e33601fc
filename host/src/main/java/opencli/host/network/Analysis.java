package opencli.host.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import opencli.host.aftermath.Traffic;
import opencli.host.cdp.Evaluation;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Reply;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.navigation.NavigationFeature;
import opencli.host.page.Page;
import opencli.host.page.World;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Tab;

/** {@code analyze}: loads a page and says, from that load's traffic, where its data comes from. */
final class Analysis {
  private static final List<String> STATE_GLOBALS =
      List.of("__APOLLO_STATE__", "__INITIAL_STATE__", "__NEXT_DATA__", "__NUXT__");
  private static final String GROUP = "analyze";
  private static final int MAX_CANDIDATES = 8;
  private static final Duration QUIET = Duration.ofMillis(500);
  private static final Duration WATCH = Duration.ofSeconds(3);

  private Analysis() {}

  static Command command(ChromeTabs chrome) {
    return Command.named("analyze", Scope.SESSION, Access.NAVIGATE)
        .summary("Load a URL and report which of its requests carry the page's data.")
        .example("analyze https://example.com/orders")
        .params(NavigationFeature.URL)
        .timeout(Duration.ofSeconds(30))
        .runs(call -> analyze(call, chrome));
  }

  private static Reply analyze(Call call, ChromeTabs chrome) {
    Instant start = Instant.now();
    String url = call.get(NavigationFeature.URL);
    Args window =
        call.find(Command.WINDOW)
            .map(where -> Args.NONE.with(Command.WINDOW.name(), where))
            .orElse(Args.NONE);
    JsonNode opened =
        Json.tree(call.run("open", window.with(NavigationFeature.URL.name(), url)).value());
    Tab tab = call.tab();
    List<Exchange> load = trafficOfLoad(call, start);
    List<Exchange> calls =
        load.stream().filter(entry -> entry.isData() || entry.isScripted()).toList();
    List<Candidate> candidates =
        calls.stream()
            .map(Candidate::new)
            .sorted(Comparator.comparing(Candidate::score).reversed())
            .toList();
    Map<String, Boolean> globals = globals(call);
    EntryView view = EntryView.of(call);
    List<Fields> best =
        candidates.stream()
            .limit(MAX_CANDIDATES)
            .map(candidate -> candidate.describe(view))
            .toList();
    Source source = Source.of(calls, candidates, globals);
    return Reply.json(
        Fields.of("requested_url", url)
            .and("final_url", tab.frames().main().url())
            .and("title", chrome.get(call.progress(), tab.id()).title())
            .and("pattern", source.describe())
            .and("anti_bot", BotDefence.detect(load, view))
            .and("initial_state", globals)
            .and("api_candidates", best)
            .and("nearest_adapter", NullNode.getInstance())
            .and("recommended_next_step", source.nextStep(call, best, globals))
            .and("sitemap", opened.get("sitemap")));
  }

  /** With bodies. A page that was already open is loaded again. */
  private static List<Exchange> trafficOfLoad(Call call, Instant start) {
    Tab tab = call.tab();
    NetworkLog log = NetworkLog.of(tab);
    Predicate<Exchange> isDocument = entry -> entry.request.type().equals("Document");
    if (log.since(start.toEpochMilli()).stream().noneMatch(isDocument)) {
      call.run("reload", Args.NONE);
    }
    var unused =
        tab.part(Traffic.class).awaitIdle(call.progress().atMost(WATCH), tab, start, QUIET);
    List<Exchange> load = log.since(start.toEpochMilli());
    Bodies.of(tab)
        .await(
            call.progress(),
            load.stream()
                .filter(isDocument.or(Exchange::isScripted).or(Exchange::isData))
                .toList());
    return load;
  }

  /** Each name is evaluated as it stands, which throws if the page has no such global. */
  private static Map<String, Boolean> globals(Call call) {
    Tab tab = call.tab();
    World world = Page.of(tab).pageWorld(tab.frames().main());
    Map<String, CompletableFuture<Evaluation>> asked = new LinkedHashMap<>();
    for (String name : STATE_GLOBALS) {
      asked.put(
          name,
          world
              .session()
              .send(
                  Evaluation.EVALUATE,
                  Map.of(
                      "expression",
                      name,
                      "uniqueContextId",
                      world.uniqueId(),
                      "silent",
                      true,
                      "objectGroup",
                      GROUP)));
    }
    world.session().send(Evaluation.RELEASE_GROUP, Map.of("objectGroup", GROUP));
    Map<String, Boolean> present = new LinkedHashMap<>();
    asked.forEach(
        (name, reply) -> {
          Evaluation value = tab.await(call.progress(), reply);
          present.put(
              name, value.exceptionDetails() == null && !value.result().type().equals("undefined"));
        });
    return present;
  }

  /** OpenCLI's four patterns: A is an API, B state in the page, C markup, D an API that refuses. */
  private record Source(char pattern, long json, long data, long refused) {
    static Source of(
        List<Exchange> calls, List<Candidate> candidates, Map<String, Boolean> globals) {
      long json = calls.stream().filter(entry -> entry.contentType().contains("json")).count();
      long data = candidates.stream().filter(Candidate::mayBeData).count();
      long refused = candidates.stream().filter(Candidate::isBlocked).count();
      char pattern =
          refused >= 2 && json > 0 ? 'D' : globals.containsValue(true) ? 'B' : data > 0 ? 'A' : 'C';
      return new Source(pattern, json, data, refused);
    }

    Fields describe() {
      String reason =
          switch (pattern) {
            case 'A' -> "The page gets its data from an API.";
            case 'B' -> "The page comes with its data in a global variable.";
            case 'D' -> "The page's API refuses it, so it is probably signed out.";
            default -> "No request carried data, so the data is in the markup.";
          };
      return Fields.of("pattern", String.valueOf(pattern))
          .and("reason", reason)
          .and("json_responses", json)
          .and("real_data_candidates", data)
          .and("auth_failures", refused);
    }

    String nextStep(Call call, List<Fields> best, Map<String, Boolean> globals) {
      return switch (pattern) {
        case 'A' ->
            call.hint("network", "--detail", String.valueOf(best.get(0).asMap().get("key")));
        case 'B' ->
            call.hint(
                "eval",
                globals.entrySet().stream()
                    .filter(Map.Entry::getValue)
                    .findFirst()
                    .orElseThrow()
                    .getKey());
        case 'D' -> call.hint("handover", "Please sign in");
        default -> call.hint("extract");
      };
    }
  }
}
