package opencli.host.notes;

import java.util.List;
import opencli.host.json.Fields;
import opencli.host.page.Ref;
import org.jspecify.annotations.Nullable;

/** One of the owner's notes, as the extension stores it. */
record Note(
    String id,
    String url,
    int number,
    Anchor anchor,
    String text,
    List<Tweak> tweaks,
    List<String> imageTypes,
    int revision,
    boolean delivered) {
  /** How the page bundle finds the element in a later document. */
  record Anchor(
      List<String> path,
      String key,
      String tag,
      String role,
      String name,
      @Nullable String within,
      @Nullable String frame) {
    /** Each {@code >>>} steps into a shadow root. */
    Fields describe() {
      return Fields.of("role", role)
          .and("name", name)
          .and("within", within)
          .and("selector", String.join(" >>> ", path))
          .and("frame", frame);
    }
  }

  /** A change that the owner tried out: of a CSS property, or of the element's {@code text}. */
  record Tweak(String property, String from, String to) {}

  Fields describe(@Nullable Ref ref, List<String> images) {
    return Fields.of("number", number)
        .and("text", text)
        .and("ref", ref)
        .andAll(anchor.describe())
        .and("tweaks", tweaks.isEmpty() ? null : tweaks)
        .and("images", images.isEmpty() ? null : images)
        .flag("delivered", delivered);
  }
}
