package opencli.host.network;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.json.Json;
import opencli.host.logs.Again;
import opencli.host.logs.Capture;
import opencli.host.logs.TimeWindow;
import opencli.host.redaction.Redaction;
import opencli.host.tab.Tab;

/**
 * {@code network}, {@code network clear} and {@code wait xhr}. They never wait for the tab's turn.
 */
final class NetworkCommands {
  private static final Param<String> DETAIL =
      Param.option("detail", "Show the entry with this key: its headers, bodies and messages.");
  private static final Param<Boolean> RAW =
      Param.flag("raw", "List bodies in place of their shapes.");
  private static final Param<Integer> LIMIT =
      Param.option(
              "limit",
              Param.Type.COUNT,
              "How many of the newest entries, or of a stream's messages; 0 for all.")
          .orElse(50);
  private static final Param<String> BEFORE =
      Param.option(
          "before", "The page that precedes this key or, with --detail, this message number.");
  private static final Param<Integer> TTL =
      Param.option(
              "ttl",
              Param.Type.COUNT,
              "With --detail, refuse an entry older than this many milliseconds.")
          .orElse(86_400_000);
  private static final Param<String> PATTERN =
      Param.positional("regex", "Found anywhere in the request's URL.");

  private static final int KEYS_SHOWN = 20;

  private NetworkCommands() {}

  static List<Command> all() {
    return List.of(
        Command.named("network", Scope.SESSION, Access.READ)
            .summary("List the tab's API calls with the shapes of their responses, or show one.")
            .example("network --filter total,currency")
            .params(
                Selection.ALL,
                Selection.FAILED,
                Selection.FILTER,
                Selection.MATCH,
                TimeWindow.SINCE,
                TimeWindow.UNTIL)
            .params(
                RAW,
                LIMIT,
                BEFORE,
                Capture.FOLLOW,
                DETAIL,
                BodyView.PATH,
                BodyView.MAX_BODY,
                BodyView.OFFSET,
                TTL)
            .runs(NetworkCommands::network),
        Command.named("network clear", Scope.SESSION, Access.READ)
            .summary("Empty the tab's network log.")
            .runs(call -> Reply.json(Fields.of("cleared", NetworkLog.of(call.tab()).clear()))),
        Command.named("wait xhr", Scope.SESSION, Access.READ)
            .summary("Wait for the response to a request made since the last action.")
            .example("wait xhr '/api/orders'")
            .params(PATTERN)
            .runs(NetworkCommands::awaitRequest));
  }

  /** By its key, or by the key as it was printed if that had a masked part. */
  static Exchange find(Call call, EntryView view, String key) {
    List<Exchange> entries = view.log().entries();
    if (entries.isEmpty()) {
      throw new Failure(
          NetworkError.CACHE_MISSING,
          "The tab has made no request since capture began or was cleared.");
    }
    List<Exchange> found =
        entries.stream()
            .filter(entry -> key.equals(key.contains(Redaction.MASK) ? view.key(entry) : entry.key))
            .toList();
    if (found.size() != 1) {
      throw new Failure(
              NetworkError.KEY_NOT_FOUND,
              "No one entry has the key "
                  + Json.write(key)
                  + (view.log().evicted() > 0 ? "; it may have been evicted." : "."))
          .hint(call.hint("network"))
          .with(
              "available_keys",
              Lists.reverse(entries).stream()
                  .filter(Exchange::isData)
                  .limit(KEYS_SHOWN)
                  .map(view::key)
                  .toList());
    }
    return found.get(0);
  }

  /** What a reader must know about the requests that the log does not have. */
  static Fields coverage(Tab tab) {
    NetworkLog log = NetworkLog.of(tab);
    return Fields.of("evicted", log.evicted() > 0 ? log.evicted() : null)
        .and("gaps", Capture.of(tab).gapsSince(log.clearedAt()));
  }

  private static Reply network(Call call) {
    if (call.has(DETAIL) && (call.has(Selection.FILTER) || call.has(Capture.FOLLOW))) {
      throw new Failure(
          NetworkError.INVALID_ARGS,
          "--detail shows one entry, so it takes neither --filter nor --follow.");
    }
    if (!call.has(DETAIL) && (call.has(BodyView.PATH) || call.has(BodyView.OFFSET))) {
      throw new Failure(
          NetworkError.INVALID_ARGS,
          "--path and --offset pick from one body, so they need --detail.");
    }
    BodyView bodies =
        BodyView.of(call, call.has(DETAIL) ? BodyView.ONE_BODY : BodyView.EACH_OF_MANY);
    Selection selection = Selection.of(call, call.get(Selection.ALL));
    Capture.of(call.tab()).resume(call.progress());
    if (call.has(Capture.FOLLOW)) {
      return follow(call, selection, bodies);
    }
    return Reply.json(call.has(DETAIL) ? detail(call, bodies) : list(call, selection, bodies));
  }

  private static Fields list(Call call, Selection selection, BodyView bodies) {
    EntryView view = EntryView.of(call);
    long before = call.find(BEFORE).map(key -> find(call, view, key).number).orElse(Long.MAX_VALUE);
    List<Exchange> entries =
        view.log().entries().stream().filter(entry -> entry.number < before).toList();
    List<Exchange> admitted = entries.stream().filter(selection::admits).toList();
    boolean filters = !selection.fields().isEmpty();
    Bodies.of(call.tab())
        .await(call.progress(), filters ? admitted : newest(admitted, limit(call)));
    List<Exchange> matching = admitted.stream().filter(selection::hasFields).toList();
    List<Exchange> shown = newest(matching, limit(call));
    List<Fields> rows =
        shown.stream()
            .map(entry -> call.has(RAW) ? view.raw(entry, bodies) : view.summary(entry))
            .toList();
    long cut = rows.stream().filter(row -> row.asMap().containsKey("body_truncated")).count();
    long unread =
        admitted.stream()
            .filter(entry -> filters && entry.body.state() == Body.State.EVICTED)
            .count();
    int omitted = matching.size() - shown.size();
    return Fields.of("session", call.sessionName())
        .and("captured_at", TimeWindow.iso(System.currentTimeMillis()))
        .and("count", shown.size())
        .and("filtered_out", entries.size() - admitted.size())
        .and("filter", filters ? selection.fields() : null)
        .and("filter_dropped", filters ? admitted.size() - matching.size() : null)
        .and("filter_unread", unread > 0 ? unread : null)
        .and("body_truncated_count", cut > 0 ? cut : null)
        .and(
            "body_truncated_hint",
            cut > 0 ? "Use --detail with --path or --offset for the rest of a body." : null)
        .andAll(coverage(call.tab()))
        .and("omitted", omitted > 0 ? omitted : null)
        .and("older", omitted > 0 ? Again.with(call, BEFORE, view.key(shown.get(0))) : null)
        .and("entries", rows)
        .and(
            "detail_hint",
            call.has(RAW) || shown.isEmpty()
                ? null
                : call.hint("network", "--detail", view.key(shown.get(shown.size() - 1))));
  }

  private static Fields detail(Call call, BodyView bodies) {
    EntryView view = EntryView.of(call);
    Exchange entry = find(call, view, call.get(DETAIL));
    if (System.currentTimeMillis() - entry.request.startedAt() > call.get(TTL)) {
      throw new Failure(
          NetworkError.CACHE_EXPIRED, "The entry is older than --ttl, " + call.get(TTL) + " ms.");
    }
    Bodies.of(call.tab()).await(call.progress(), List.of(entry));
    Fields detail = view.detail(entry, bodies);
    if (entry.streams) {
      int before =
          call.find(BEFORE)
              .map(
                  word ->
                      Param.Type.COUNT.parse(
                          word,
                          () -> Failure.usage("With --detail, --before is a message's number.")))
              .orElse(Integer.MAX_VALUE);
      detail.andAll(view.messages(entry, bodies, limit(call), before));
    }
    Object next = detail.asMap().get("next_offset");
    return detail.and(
        "more", next == null ? null : Again.with(call, BodyView.OFFSET, next.toString()));
  }

  private static Reply follow(Call call, Selection selection, BodyView bodies) {
    NetworkLog log = NetworkLog.of(call.tab());
    AtomicLong seen = new AtomicLong(call.has(TimeWindow.SINCE) ? 0 : log.lastReported());
    return Capture.of(call.tab())
        .follow(
            call,
            () -> {
              long upTo = log.lastReported();
              long after = seen.getAndSet(upTo);
              List<Exchange> fresh =
                  log.entries().stream()
                      .filter(
                          entry ->
                              entry.reported > after
                                  && entry.reported <= upTo
                                  && selection.admits(entry))
                      .toList();
              Bodies.of(call.tab()).await(call.progress().phase(Command.DEFAULT_TIMEOUT), fresh);
              EntryView view = EntryView.of(call);
              return fresh.stream()
                  .filter(selection::hasFields)
                  .map(entry -> call.has(RAW) ? view.raw(entry, bodies) : view.line(entry))
                  .toList();
            });
  }

  private static Reply awaitRequest(Call call) {
    Pattern pattern = compile(call.get(PATTERN));
    NetworkLog log = NetworkLog.of(call.tab());
    Capture capture = Capture.of(call.tab());
    long since = capture.lastAction();
    Supplier<Stream<Exchange>> matching =
        () ->
            log.since(since).stream()
                .filter(
                    entry ->
                        !entry.request.type().equals("Preflight")
                            && pattern.matcher(entry.request.url()).find());
    Exchange match =
        capture
            .await(
                call.progress(),
                () ->
                    matching
                        .get()
                        .filter(entry -> entry.reported > 0 && !entry.wasAbandoned())
                        .findFirst())
            .orElseThrow(() -> notSeen(call, matching.get().count(), log.since(since)));
    EntryView view = EntryView.of(call);
    return Reply.json(
        Fields.of(
            "matched",
            Fields.of("url", view.shortUrl(match))
                .and("status", match.status())
                .and("contentType", match.contentType())
                .and("error", match.error)
                .and("key", view.key(match))));
  }

  private static Failure notSeen(Call call, long unfinished, List<Exchange> others) {
    EntryView view = EntryView.of(call);
    return new Failure(
            NetworkError.XHR_NOT_SEEN,
            unfinished > 0
                ? "A request matches, but it has got no whole response."
                : "No request since the last action matches " + Json.write(call.get(PATTERN)) + ".")
        .hint(call.hint("network"))
        .with(
            "seen",
            newest(others.stream().filter(Exchange::isData).toList(), 5).stream()
                .map(view::key)
                .toList());
  }

  private static Pattern compile(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw Failure.usage(
          Json.write(regex) + " is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private static int limit(Call call) {
    return call.get(LIMIT) == 0 ? Integer.MAX_VALUE : call.get(LIMIT);
  }

  private static List<Exchange> newest(List<Exchange> entries, int count) {
    return entries.subList(Math.max(0, entries.size() - count), entries.size());
  }
}
