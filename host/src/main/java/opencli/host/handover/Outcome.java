package opencli.host.handover;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a hand-over ended. */
enum Outcome {
  @JsonProperty("owner")
  DONE,
  @JsonProperty("condition")
  CONDITION,
  @JsonProperty("cancelled")
  CANCELLED
}
