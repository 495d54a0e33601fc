package opencli.host.redaction;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A text in which stretches are replaced from left to right. Nothing is copied until one is. */
final class Masking {
  private final String text;
  private final Consumer<String> found;
  private @Nullable StringBuilder changed;
  private int copied;

  Masking(String text, Consumer<String> found) {
    this.text = text;
    this.found = found;
  }

  void hide(int start, int end) {
    if (start >= copied && start < end && !text.startsWith(Redaction.MASK, start)) {
      found.accept(text.substring(start, end));
      replace(start, end, Redaction.MASK);
    }
  }

  void replace(int start, int end, String replacement) {
    if (changed == null) {
      changed = new StringBuilder(text.length());
    }
    changed.append(text, copied, start).append(replacement);
    copied = end;
  }

  String result() {
    return changed == null ? text : changed.append(text, copied, text.length()).toString();
  }
}
