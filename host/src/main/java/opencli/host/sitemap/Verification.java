package opencli.host.sitemap;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import opencli.host.command.Args;
import opencli.host.command.Call;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import opencli.host.page.PageError;
import opencli.host.progress.Progress;

/** Looks for a page's anchors on the live page. It only reads. */
final class Verification {
  /** How long anchors have to appear, all together. */
  private static final Duration SETTLE = Duration.ofSeconds(2);

  private final Call call;
  private final Set<Anchor> missing = new LinkedHashSet<>();
  private final Set<Anchor> unchecked = new LinkedHashSet<>();
  private final int total;

  Verification(Call call, Entry page) {
    this.call = call;
    List<Anchor> anchors = Anchor.of(page);
    total = anchors.size();
    anchors.forEach(anchor -> (anchor.needs().isEmpty() ? unchecked : missing).add(anchor));
    Progress settling = call.progress().phase(SETTLE);
    List.copyOf(missing).forEach(this::look);
    while (!missing.isEmpty() && !settling.isExpired()) {
      settling.pause(Duration.ofMillis(200));
      List.copyOf(missing).forEach(this::look);
    }
  }

  int found() {
    return total - missing.size() - unchecked.size();
  }

  List<Line> missing() {
    return missing.stream().map(Anchor::line).toList();
  }

  List<Line> unchecked() {
    return unchecked.stream().map(Anchor::line).toList();
  }

  private void look(Anchor anchor) {
    try {
      if (anchor.needs().stream().allMatch(need -> need.stream().anyMatch(this::isPresent))) {
        missing.remove(anchor);
      }
    } catch (Failure failure) {
      if (!has(failure, PageError.INVALID_SELECTOR)) {
        throw failure;
      }
      // Prose in backticks, most likely, which says nothing about the page.
      missing.remove(anchor);
      unchecked.add(anchor);
    }
  }

  /** {@code find} has its own constants for these codes, with other exit statuses. */
  private static boolean has(Failure failure, PageError code) {
    return failure.code().code().equals(code.code());
  }

  private boolean isPresent(Probe probe) {
    Args args = Args.NONE;
    for (Map.Entry<String, String> option : probe.options().entrySet()) {
      args = args.with(option.getKey(), option.getValue());
    }
    try {
      JsonNode found = Json.tree(call.run("find", args).value());
      // A selector may name something with no box, such as a meta tag. The rest are seen.
      return probe.option("css").isPresent()
          || found
              .path("entries")
              .valueStream()
              .anyMatch(entry -> entry.path("visible").asBoolean());
    } catch (Failure failure) {
      if (has(failure, PageError.SELECTOR_NOT_FOUND)
          || has(failure, PageError.SEMANTIC_NOT_FOUND)) {
        return false;
      }
      throw failure;
    }
  }
}
