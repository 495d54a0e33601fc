package opencli.host.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Changes a few lines of a sitemap file and leaves every other byte as its author wrote it. */
final class Edit {
  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)|(?<=\r)(?!\n)");

  private final SitemapFile parsed;
  private final String byteOrderMark;
  private final String lineEnd;

  /** Each line with its own ending. What replaces one may be several lines or none. */
  private final List<String> lines;

  Edit(Path path, byte[] content) {
    parsed = SitemapFile.parse(path, "edited.md", true, content);
    if (parsed.unreadable() != null) {
      throw parsed.unreadable().toFailure();
    }
    String text = new String(content, UTF_8);
    byteOrderMark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
    lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    lines = new ArrayList<>(List.of(AFTER_LINE_END.split(text.substring(byteOrderMark.length()))));
  }

  /** Sets keys of the front matter to YAML values, and removes those whose value is empty. */
  byte[] frontMatter(Map<String, String> values) {
    FrontMatter front = parsed.front();
    StringBuilder added = new StringBuilder();
    values.forEach(
        (key, value) -> {
          Field old = front.fields().get(key);
          if (old == null) {
            added.append(line("", key, value));
          } else {
            replaceKey(old.at().number() - 1, front.close(), line("", key, value));
          }
        });
    if (front.close() >= 0) {
      lines.set(front.close(), added + lines.get(front.close()));
    } else if (!added.isEmpty()) {
      lines.add(0, "---" + lineEnd + added + "---" + lineEnd);
    }
    return bytes();
  }

  /** The same for the fields of an action or pitfall, whose heading is added if need be. */
  byte[] item(String kind, String id, Map<String, String> values) {
    Optional<Section> found =
        parsed.sections().stream().filter(s -> s.itemId(kind).equals(Optional.of(id))).findFirst();
    List<Line> body = found.map(Section::body).orElse(List.of());
    for (Line line : body) {
      if (Section.labelled(line.text())
          .filter(old -> values.containsKey(old.getKey()))
          .isPresent()) {
        lines.set(line.number() - 1, "");
      }
    }
    boolean bulleted =
        body.stream()
            .map(Line::text)
            .filter(text -> !text.isBlank())
            .limit(1)
            .anyMatch(t -> t.startsWith("- "));
    StringBuilder added = new StringBuilder();
    values.forEach((key, value) -> added.append(line(bulleted ? "- " : "", key, value)));
    int index = found.map(section -> section.heading().number()).orElse(lines.size()) - 1;
    String before = lines.get(index);
    String heading = found.isPresent() ? "" : lineEnd + "### " + kind + ":" + id + lineEnd;
    lines.set(index, before + (before.matches("(?s).*[\r\n]") ? "" : lineEnd) + heading + added);
    return bytes();
  }

  /** Replaces a key's line, and the indented lines that continue its value. */
  private void replaceKey(int index, int close, String replacement) {
    lines.set(index, replacement);
    for (int next = index + 1;
        next < close && lines.get(next).matches("(?s)([ \t]|- ).*");
        next++) {
      lines.set(next, "");
    }
  }

  private String line(String prefix, String key, String value) {
    return value.isEmpty() ? "" : prefix + key + ": " + value + lineEnd;
  }

  private byte[] bytes() {
    return (byteOrderMark + String.join("", lines)).getBytes(UTF_8);
  }
}
