package opencli.host.collect;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One item of a list, as the page showed it at one moment.
 *
 * @param node numbers the element, which a virtual list reuses for other items
 * @param index its {@code aria-rowindex}, or 0
 * @param top from the start of the list's scrolling box, in pixels
 */
record Item(
    long node,
    int index,
    String text,
    Map<String, @Nullable String> fields,
    State state,
    double top,
    double left,
    double height) {
  enum State {
    @JsonProperty("ready")
    READY,
    /** It says that it is loading. */
    @JsonProperty("loading")
    LOADING,
    /** It may be a placeholder, or just empty. */
    @JsonProperty("blank")
    BLANK,
    /** It may be about to fade in, or hidden for good. */
    @JsonProperty("unseen")
    UNSEEN
  }

  record Content(String text, Map<String, @Nullable String> fields) {}

  Content content() {
    return new Content(text, fields);
  }

  boolean readsLike(Item other) {
    return text.equals(other.text) && fields.equals(other.fields);
  }

  boolean isMovedUnchanged(@Nullable Item earlier) {
    return earlier != null && readsLike(earlier) && distanceTo(earlier) > height / 2;
  }

  double distanceTo(Item other) {
    return Math.hypot(top - other.top, left - other.left);
  }
}
