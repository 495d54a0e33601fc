package opencli.host.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a run has come.
 *
 * @param next the index of the first task that has not succeeded
 * @param uncertain whether that task's write may have taken effect
 * @param done a digest of the tasks before it
 * @param base what relative URLs are resolved against
 * @param origin where the tab was
 */
record Checkpoint(
    int version,
    int next,
    boolean uncertain,
    String done,
    @Nullable String base,
    String origin,
    Map<String, String> params,
    Map<String, JsonNode> results) {
  static final int VERSION = 1;
}
