package opencli.host.collect;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why {@code collect} stopped. */
enum Stop {
  /** Nothing was asked but to read what is there. */
  SINGLE_PAGE,
  /** Scrolling reached the end, and nothing more came. */
  END,
  CONTROL_GONE,
  CONTROL_DISABLED,
  /** The control was never there: the list has one page, or the name is wrong. */
  CONTROL_NOT_FOUND,
  NO_CHANGE,
  REPEATED_PAGE,
  LIMIT,
  STILL_LOADING,
  LOST_PLACE,
  TIMEOUT,
  CANCELLED,
  ERROR;

  /** Whether the walk was cut short by something other than the list or the caller's limit. */
  boolean isFailure() {
    return compareTo(STILL_LOADING) >= 0;
  }

  @JsonValue
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
