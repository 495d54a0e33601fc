package opencli.host.snapshot;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import opencli.host.snapshot.Outline.Line;
import opencli.host.snapshot.Outline.Omitted;
import opencli.host.snapshot.Outline.Part;
import org.jspecify.annotations.Nullable;

/**
 * The whole tab, with each frame's lines in its place.
 *
 * @param omitted null if the budget left nothing out
 * @param scans how complete the searches for hover rules and listeners were, by name
 */
record Snapshot(
    PageFacts page,
    List<Line> lines,
    @Nullable Omitted omitted,
    int frames,
    Map<String, String> scans) {
  Stream<Part> parts() {
    return lines.stream().flatMap(line -> line.parts().stream());
  }

  boolean hasTextCutAt(int length) {
    return parts()
        .flatMap(Part::words)
        .anyMatch(text -> text.length() >= length && text.endsWith("…"));
  }

  long refCount() {
    return parts().map(Part::ref).filter(Objects::nonNull).distinct().count();
  }
}
