package opencli.installer.sites;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import opencli.installer.e2e.stage.Agent;

/**
 * One run of one workflow, with texts that no other run has. They include characters that mean
 * something to a shell, a URL, a selector or HTML.
 */
record Round(Agent agent, String workflow, String word) {
  String subject() {
    return "Zoë's " + word + " & 50% <off>";
  }

  String body() {
    return "--flag \"" + word + "\" $(true) {subject}\n<b>第二行</b>";
  }

  /** Runs the workflow with {@code name=value} parameters, and returns its results. */
  @CanIgnoreReturnValue
  JsonNode run(String... params) {
    List<String> words = new ArrayList<>(List.of("workflow", "run", workflow));
    Stream.of(params).forEach(param -> words.add("--param=" + param));
    return agent.json(words.toArray(String[]::new)).path("results");
  }
}
