package opencli.host.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import opencli.host.command.Call;
import opencli.host.command.Command;
import opencli.host.command.Command.Access;
import opencli.host.command.Command.Scope;
import opencli.host.command.Param;
import opencli.host.command.Reply;
import opencli.host.failure.Failure;
import opencli.host.files.Output;
import opencli.host.json.Json;
import opencli.host.tab.Frame;

/**
 * {@code fetch} and {@code network replay}. The policy judges each request by its method and URL.
 */
final class FetchCommands {
  static final Param<Boolean> INCLUDE = Param.flag("include", "Add the response's headers.");

  private static final Param<String> URL =
      Param.positional("url", "An address on the tab's site, which may be relative to the page.");
  private static final Param<String> METHOD =
      Param.option("method", "GET, or POST if there is --data.");
  private static final Param<String> HEADER =
      Param.option("header", "'Name: value'.").repeated().asSecret();
  private static final Param<String> DATA =
      Param.option(
              "data",
              "The body: sent as JSON if it is JSON, else as a form, unless a header says otherwise.")
          .asSecret();
  private static final Param<Boolean> STDIN =
      Param.flag("stdin", "Read the body from standard input.");
  private static final Param<String> KEY =
      Param.positional("key", "An entry's key, from `network`.");
  private static final Param<String> SET =
      Param.option("set", "name=value: change a query parameter, a form field or a JSON field.")
          .repeated()
          .asSecret();

  private static final List<Param<?>> RESPONSE =
      List.of(Output.OUT, INCLUDE, BodyView.PATH, BodyView.MAX_BODY);
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private FetchCommands() {}

  static List<Command> all() {
    return List.of(
        Command.named("fetch", Scope.PAGE, Access.READ)
            .summary("Make a request to the tab's site, with the tab's login.")
            .example("fetch '/api/orders?page=2' --path 'orders[*].total'")
            .params(URL, METHOD, HEADER, DATA, STDIN)
            .params(RESPONSE)
            .timeout(LIMIT)
            .runs(FetchCommands::fetch),
        Command.named("network replay", Scope.PAGE, Access.READ)
            .summary("Send a captured request again, with its credentials, to the same origin.")
            .example("network replay 'GET shop.example.com/api/orders' --set page=2")
            .params(KEY, SET)
            .params(RESPONSE)
            .timeout(LIMIT)
            .runs(FetchCommands::replay));
  }

  private static Reply fetch(Call call) {
    if (call.has(DATA) && call.has(STDIN)) {
      throw Failure.usage("Give the body with --data or with --stdin, not both.");
    }
    TabSite site = TabSite.Address.of(call.tab()).site();
    boolean hasBody = call.has(DATA) || call.has(STDIN);
    Body body =
        call.has(STDIN)
            ? Body.of(call.caller().stdin(call.progress()))
            : Body.of(call.find(DATA).orElse(""));
    Headers headers = Headers.parse(call.all(HEADER));
    if (hasBody && headers.get("content-type").isEmpty()) {
      boolean json = body.json().filter(JsonNode::isContainerNode).isPresent();
      headers =
          headers.with(
              "Content-Type", json ? "application/json" : "application/x-www-form-urlencoded");
    }
    Outgoing request =
        new Outgoing(
            Ascii.toUpperCase(call.find(METHOD).orElse(hasBody ? "POST" : "GET")),
            call.get(URL),
            headers,
            body,
            true);
    PageFetch page = new PageFetch(call, call.tab().frames().main());
    PageFetch.Prepared prepared = page.prepare(request);
    if (!prepared.refused().isEmpty()) {
      throw Failure.usage(
          "The browser sets these headers itself: " + String.join(", ", prepared.refused()) + ".");
    }
    if (!prepared.url().startsWith("http") || !site.hasUrl(prepared.url())) {
      throw new Failure(
          NetworkError.OTHER_SITE,
          "`fetch` reaches only the tab's site, " + site.domain() + ". Open the other site first.");
    }
    return Reply.json(page.send(request.withUrl(prepared.url())));
  }

  private static Reply replay(Call call) {
    Exchange entry = NetworkCommands.find(call, EntryView.of(call), call.get(KEY));
    Bodies.of(call.tab()).await(call.progress(), List.of(entry));
    if (entry.streams || entry.request.type().equals("WebSocket")) {
      throw new Failure(NetworkError.NOT_REPLAYABLE, "A stream cannot be sent again.");
    }
    Body sent = entry.sent;
    if (sent.state() != Body.State.AVAILABLE) {
      throw new Failure(
          NetworkError.NOT_REPLAYABLE,
          "The log does not have the request's whole body. " + sent.reason());
    }
    boolean cookies = !entry.requestHeaders().get("cookie").isEmpty();
    Outgoing request =
        new Outgoing(
            entry.request.method(), entry.request.url(), entry.request.headers(), sent, cookies);
    List<String> changed = new ArrayList<>();
    for (String assignment : call.all(SET)) {
      Edits.Edited edited = Edits.apply(request, assignment);
      request = edited.request();
      changed.add(edited.path());
    }
    return Reply.json(
        new PageFetch(call, sender(call, entry))
            .send(request)
            .and("set", changed.isEmpty() ? null : changed));
  }

  /** A frame on the origin that made the request, so that the server sees what it saw before. */
  private static Frame sender(Call call, Exchange entry) {
    String origin = origin(entry.request.pageUrl());
    return call.tab().frames().all(call.progress()).stream()
        .filter(frame -> !origin.isEmpty() && origin(frame.url()).equals(origin))
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    NetworkError.OTHER_SITE,
                    "The request was made by a page on "
                        + Json.write(origin)
                        + ", which the tab has left."));
  }

  private static String origin(String url) {
    return TabSite.Address.of(url.replaceFirst("^blob:", ""))
        .map(TabSite.Address::origin)
        .orElse("");
  }
}
