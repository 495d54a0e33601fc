package opencli.host.lease;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why a lease ended other than by its session's release. */
public enum Ending {
  TAB_CLOSED("its tab was closed"),
  STOLEN("another session took its tab"),
  OWNER_STOPPED("the browser's owner stopped it"),
  DAEMON_STOPPED("the host was stopped or restarted"),
  BROWSER_EXITED("the browser was closed or the extension reloaded"),
  EXPIRED("it was idle for too long");

  final String explanation;

  Ending(String explanation) {
    this.explanation = explanation;
  }

  @JsonValue
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
