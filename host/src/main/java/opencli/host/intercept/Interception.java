package opencli.host.intercept;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import opencli.host.cdp.CdpEvent;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.json.Fields;
import opencli.host.network.Headers;
import opencli.host.port.Nothing;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.eclipse.jetty.http.HttpStatus;

/** A tab's rules. Chrome is given their patterns, so it never stops a request that none matches. */
public final class Interception implements TabPart {
  private static final CdpEvent<Paused> PAUSED =
      new CdpEvent<>("Fetch.requestPaused", Paused.class);
  private static final CdpMethod<Nothing> CONTINUE = CdpMethod.of("Fetch.continueRequest");
  private static final CdpMethod<Nothing> FULFILL = CdpMethod.of("Fetch.fulfillRequest");
  private static final CdpMethod<Nothing> FAIL = CdpMethod.of("Fetch.failRequest");
  private static final int MAX_RULES = 200;

  private record Paused(String requestId, Request request) {}

  private record Request(String url, String method, Map<String, String> headers) {}

  private final Tab tab;
  private final List<Rule> rules = new ArrayList<>();
  private int lastId;

  public Interception(Tab tab) {
    this.tab = tab;
    tab.on(PAUSED, this::paused);
  }

  static Interception of(Tab tab) {
    return tab.part(Interception.class);
  }

  @Override
  public synchronized void attached(CdpSession session) {
    if (rules.stream().anyMatch(Rule::isActive)) {
      apply(session);
    }
  }

  synchronized Rule add(String glob, Rule.Action action, int delayMillis, int times) {
    if (rules.size() == MAX_RULES) {
      throw new Failure(
          CommonError.TOO_LARGE, "A tab can have " + MAX_RULES + " rules. Remove some.");
    }
    Rule rule = new Rule(++lastId, glob, action, delayMillis, times);
    rules.add(rule);
    return rule;
  }

  @CanIgnoreReturnValue
  synchronized int remove(Predicate<Rule> unwanted) {
    int before = rules.size();
    rules.removeIf(unwanted);
    return before - rules.size();
  }

  synchronized List<Fields> describe() {
    return rules.stream().map(Rule::describe).toList();
  }

  /** Tells Chrome of the rules as they now are. The reply is that of the tab's own session. */
  @CanIgnoreReturnValue
  synchronized CompletableFuture<?> apply() {
    return tab.sessions().stream().map(this::apply).toList().get(0);
  }

  @CanIgnoreReturnValue
  private CompletableFuture<?> apply(CdpSession session) {
    List<Map<String, String>> patterns =
        rules.stream()
            .filter(Rule::isActive)
            .flatMap(rule -> rule.globs().stream())
            .map(glob -> Map.of("urlPattern", glob.replace("\\", "\\\\").replace("?", "\\?")))
            .toList();
    // A request that a cache or a service worker answers would never meet a rule.
    session.send(
        CdpMethod.of("Network.setCacheDisabled"), Map.of("cacheDisabled", !patterns.isEmpty()));
    session.send(
        CdpMethod.of("Network.setBypassServiceWorker"), Map.of("bypass", !patterns.isEmpty()));
    // Disabling would let go of a request that is still being delayed, and no patterns means all.
    return session.send(
        CdpMethod.of("Fetch.enable"),
        Map.of("patterns", patterns.isEmpty() ? List.of(Map.of("urlPattern", "none:")) : patterns));
  }

  /** The newest mock or block answers; failing one, the headers of all matching rules are added. */
  private synchronized void paused(CdpSession session, Paused event) {
    Request request = event.request();
    Headers sent = new Headers(request.headers());
    List<Rule> matching =
        rules.stream().filter(rule -> rule.isActive() && rule.matches(request.url())).toList();
    Optional<Rule> answering =
        Lists.reverse(matching).stream()
            .filter(rule -> !(rule.action instanceof Rule.Action.Pass))
            .findFirst();
    Fields reply = Fields.of("requestId", event.requestId());
    if (request.method().equals("OPTIONS")
        && !sent.get("Access-Control-Request-Method").isEmpty()) {
      // The request that this asks leave for comes next, and is the one that counts.
      session.send(
          answering.isPresent() ? FULFILL : CONTINUE,
          answering.isPresent() ? reply.andAll(preflight(sent)) : reply);
      return;
    }
    List<Rule> used = answering.map(List::of).orElse(matching);
    used.forEach(Rule::hit);
    int delay = used.stream().mapToInt(rule -> rule.delayMillis).max().orElse(0);
    Runnable answer = () -> answer(session, reply, sent, used);
    if (delay == 0) {
      answer.run();
    } else {
      CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(answer);
    }
    if (!used.stream().allMatch(Rule::isActive)) {
      apply();
    }
  }

  private static void answer(CdpSession session, Fields reply, Headers sent, List<Rule> used) {
    Headers changed = sent;
    for (Rule rule : used) {
      if (rule.action instanceof Rule.Action.Mock mock) {
        Headers headers = allowing(sent).with("Cache-Control", "no-cache").with(mock.headers());
        session.send(
            FULFILL,
            reply
                .andAll(response(mock.status(), headers))
                .and("body", mock.body().getBytes(UTF_8)));
        return;
      }
      if (!(rule.action instanceof Rule.Action.Pass pass)) {
        session.send(FAIL, reply.and("errorReason", "BlockedByClient"));
        return;
      }
      changed = changed.with(pass.headers());
    }
    session.send(
        CONTINUE,
        reply.and("headers", changed.fields().equals(sent.fields()) ? null : changed.list()));
  }

  private static Fields preflight(Headers asked) {
    return response(
        204,
        allowing(asked)
            .with("Access-Control-Allow-Methods", asked.get("Access-Control-Request-Method"))
            .with("Access-Control-Allow-Headers", asked.get("Access-Control-Request-Headers"))
            .with("Access-Control-Max-Age", "0"));
  }

  /** Lets a page on another origin read a mock. */
  private static Headers allowing(Headers sent) {
    String origin = sent.get("Origin");
    return new Headers(
        origin.isEmpty()
            ? Map.of()
            : Map.of(
                "Access-Control-Allow-Origin", origin, "Access-Control-Allow-Credentials", "true"));
  }

  /** Chrome refuses a status that it has no phrase for, unless it is given one. */
  private static Fields response(int status, Headers headers) {
    return Fields.of("responseCode", status)
        .and("responsePhrase", HttpStatus.getMessage(status))
        .and("responseHeaders", headers.list());
  }
}
