package opencli.host.handover;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What the owner is asked to do with the tab. */
public enum Task {
  /** Something private, such as signing in. The debugger is off the session's tabs meanwhile. */
  @JsonProperty("handover")
  HANDOVER,
  @JsonProperty("pick")
  PICK,
  @JsonProperty("annotate")
  ANNOTATE
}
