package opencli.host.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import opencli.host.geometry.Box;
import opencli.host.page.Ref;
import org.jspecify.annotations.Nullable;

/**
 * What the page bundle says of one frame.
 *
 * @param spent the bytes of the budget that it used, with those set aside for its frames
 */
record Outline(
    PageFacts page, List<Line> lines, int spent, @Nullable Omitted omitted, String hoverScan) {
  /**
   * @param view what to spend the budget around; the viewport if null
   * @param boxes whether parts with a ref should say where they are
   */
  record Request(
      int budget,
      int textMax,
      boolean interactive,
      boolean reveal,
      boolean boxes,
      @Nullable Box view) {
    Request forFrame(int share, FrameSlot slot) {
      return new Request(share, textMax, interactive, reveal, boxes && slot.inView(), slot.view());
    }
  }

  record Line(int depth, boolean bullet, List<Part> parts) {
    static Line of(int depth, Part part) {
      return new Line(depth, false, List.of(part));
    }

    Line indented(int levels) {
      return levels == 0 ? this : new Line(depth + levels, bullet, parts);
    }
  }

  /**
   * An element or a run of text. {@code name}, {@code details} and {@code text} are the page's
   * words, and the rest are ours.
   *
   * @param bars how many cell borders come before it
   * @param compound empty where the budget had no room for it
   */
  record Part(
      int bars,
      @Nullable Ref ref,
      @Nullable String role,
      @Nullable String name,
      @Nullable Map<String, String> details,
      @Nullable List<String> states,
      @Nullable String text,
      @Nullable JsonNode compound,
      @Nullable FrameSlot frame,
      @Nullable Box box) {
    static Part of(
        @Nullable Ref ref,
        @Nullable String role,
        @Nullable String name,
        Map<String, String> details,
        List<String> states) {
      return new Part(0, ref, role, name, details, states, null, null, null, null);
    }

    Stream<String> words() {
      return Stream.concat(
              Stream.of(name, text), details == null ? Stream.empty() : details.values().stream())
          .filter(Objects::nonNull);
    }

    static Part remark(String ourWords) {
      return of(null, ourWords, null, Map.of(), List.of());
    }
  }

  /**
   * @param id null for a frame that the host could not list
   * @param allowance the bytes that were set aside for its content
   */
  record FrameSlot(@Nullable String id, int allowance, Box view, double area, boolean inView) {}

  record Omitted(int controls, List<Part> nearest) {}

  List<FrameSlot> slots() {
    return lines.stream()
        .flatMap(line -> line.parts().stream())
        .map(Part::frame)
        .filter(Objects::nonNull)
        .toList();
  }
}
