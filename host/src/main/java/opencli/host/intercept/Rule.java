package opencli.host.intercept;

import java.util.List;
import opencli.host.json.Fields;
import opencli.host.network.Headers;
import opencli.host.text.Glob;

/** What to do with the requests whose URL matches a glob. */
final class Rule {
  /** The one thing that a rule does. */
  sealed interface Action {
    record Mock(int status, Headers headers, String body) implements Action {}

    record Block() implements Action {}

    /** With no headers, it only delays. */
    record Pass(Headers headers) implements Action {}
  }

  final int id;
  final String glob;
  final Action action;
  final int delayMillis;

  /** 0 for no limit. */
  private final int times;

  private int hits;

  Rule(int id, String glob, Action action, int delayMillis, int times) {
    this.id = id;
    this.glob = glob;
    this.action = action;
    this.delayMillis = delayMillis;
    this.times = times;
  }

  /** A glob that says nothing of a query matches with any. */
  List<String> globs() {
    return glob.contains("?") || glob.endsWith("*") ? List.of(glob) : List.of(glob, glob + "?*");
  }

  boolean matches(String url) {
    return globs().stream().anyMatch(pattern -> new Glob(pattern).matches(url));
  }

  boolean isActive() {
    return times == 0 || hits < times;
  }

  void hit() {
    hits++;
  }

  /** Names of headers, but neither their values nor a mock's body. */
  Fields describe() {
    Fields rule = Fields.of("id", id).and("pattern", glob);
    if (action instanceof Action.Mock mock) {
      rule.and("action", "mock").and("status", mock.status());
    } else if (action instanceof Action.Pass pass && !pass.headers().fields().isEmpty()) {
      rule.and("action", "header").and("headers", pass.headers().fields().keySet());
    } else {
      rule.and("action", action instanceof Action.Block ? "block" : "delay");
    }
    return rule.and("delay", delayMillis > 0 ? delayMillis : null)
        .and("times", times > 0 ? times : null)
        .and("hits", hits)
        .flag("spent", !isActive());
  }
}
