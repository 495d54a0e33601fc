package opencli.host.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.host.json.Fields;

/** How likely a response is to carry the data that the page shows. */
final class Candidate {
  private static final double LIKELY = 0.65;
  private static final double MAYBE = 0.35;
  private static final int SAMPLE_PATHS = 12;
  private static final Pattern CONTENT_KEY =
      Pattern.compile(
          "(?i).*\\.(?:data|items?|results?|list|records|rows|edges|id|name|title|subject|text|content|body|author|user|price|amount|total|date|url|description)");
  private static final Pattern TRACKING_KEY =
      Pattern.compile(
          "(?i).*\\.(?:events?|trace_?id|client_?id|visitor_?id|experiments?|variants?|metrics|ping|sampled?)");

  private final Exchange entry;
  private final List<String> reasons = new ArrayList<>();
  private double points;

  Candidate(Exchange entry) {
    this.entry = entry;
    String type = entry.contentType();
    weigh(entry.status() / 100 == 2, 0.15, "2xx status");
    weigh(type.contains("json"), 0.2, "JSON content type");
    weigh(type.contains("html"), -0.25, "HTML content type");
    weigh(type.startsWith("text/") && !type.contains("html"), 0.05, "text content type");
    weigh(entry.isTelemetry(), -0.3, "telemetry-like URL");
    weighBody(entry.body.json().orElse(MissingNode.getInstance()));
  }

  boolean isBlocked() {
    return entry.status() == 401 || entry.status() == 403;
  }

  boolean mayBeData() {
    return score() >= MAYBE;
  }

  double score() {
    return isBlocked() ? 0.05 : Math.round(Math.max(0, Math.min(1, points)) * 100) / 100.0;
  }

  Fields describe(EntryView view) {
    return Fields.of("key", view.key(entry))
        .and("url", view.shortUrl(entry))
        .and("status", entry.status())
        .and("contentType", entry.contentType())
        .and("real_data_score", score())
        .and(
            "verdict",
            isBlocked()
                ? "blocked"
                : score() >= LIKELY ? "likely_data" : mayBeData() ? "maybe_data" : "noise")
        .and("reasons", isBlocked() ? List.of("refused with " + entry.status()) : reasons)
        .and(
            "sample_paths", paths().skip(1).limit(SAMPLE_PATHS).map(view.redactor()::url).toList());
  }

  private void weighBody(JsonNode json) {
    if (!json.isContainerNode()) {
      String text = entry.body.text().strip();
      weigh(text.startsWith("<"), -0.25, "markup body");
      weigh(!text.startsWith("<") && !text.isEmpty(), 0.05, "text body");
      return;
    }
    long content = paths().filter(CONTENT_KEY.asMatchPredicate()).count();
    long tracking = paths().filter(TRACKING_KEY.asMatchPredicate()).count();
    boolean holdsList =
        entry.body.outline().shape().values().stream()
            .skip(1)
            .anyMatch(type -> type.matches(".*array\\([1-9].*"));
    weigh(json.isEmpty(), -0.15, "empty body");
    weigh(json.isArray() && !json.isEmpty(), 0.3, "array with items");
    weigh(json.isObject() && !json.isEmpty(), 0.12, "object with fields");
    weigh(content > 0, Math.min(0.3, content * 0.05), "content-like fields");
    weigh(holdsList, 0.2, "nested array with items");
    weigh(tracking > 0 && content == 0, -Math.min(0.25, tracking * 0.08), "only tracking fields");
  }

  private Stream<String> paths() {
    return entry.body.outline().shape().keySet().stream();
  }

  private void weigh(boolean applies, double weight, String reason) {
    if (applies) {
      points += weight;
      reasons.add(reason);
    }
  }
}
