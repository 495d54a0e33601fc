package opencli.host.snapshot;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import opencli.host.snapshot.Outline.Line;
import opencli.host.snapshot.Outline.Omitted;
import opencli.host.snapshot.Outline.Part;

/** Writes a snapshot in sections, with a rule between them. */
final class StateText {
  private static final String RULE = "\n---\n";
  private static final int HEADER_MAX = 500;

  private StateText() {}

  static String join(List<String> sections) {
    return sections.stream()
        .filter(section -> !section.isEmpty())
        .collect(Collectors.joining(RULE));
  }

  static String header(Snapshot snapshot) {
    PageFacts page = snapshot.page();
    String url = headerValue(page.url());
    StringBuilder text =
        new StringBuilder(
            "URL: " + url + "\n\nurl: " + url + "\ntitle: " + headerValue(page.title()));
    text.append("\nviewport: ").append(page.width()).append('x').append(page.height());
    if (page.above() + page.below() >= 1) {
      text.append(
          "\npage_scroll: "
              + screens(page.above(), page)
              + "↑ "
              + screens(page.below(), page)
              + "↓");
    }
    snapshot
        .scans()
        .forEach((name, outcome) -> text.append('\n').append(name).append(": ").append(outcome));
    return text.toString();
  }

  static List<String> lines(Snapshot snapshot) {
    return snapshot.lines().stream().map(StateText::line).toList();
  }

  static String line(Line line) {
    StringBuilder text =
        new StringBuilder(128).append("  ".repeat(line.depth())).append(line.bullet() ? "* " : "");
    for (Part part : line.parts()) {
      append(text, part);
    }
    text.setLength(Math.max(0, text.length() - 1));
    return text.toString();
  }

  /** What the budget left out, and the command that shows it. */
  static String omitted(Omitted omitted, String advice) {
    StringBuilder text = new StringBuilder();
    if (!omitted.nearest().isEmpty()) {
      text.append("hidden_interactive (").append(omitted.controls()).append("):\n");
      omitted.nearest().forEach(part -> text.append(line(Line.of(1, part))).append('\n'));
      int more = omitted.controls() - omitted.nearest().size();
      text.append(more > 0 ? "  …" + more + " more\n" : "");
    }
    return text.append("left_out: ").append(advice).toString();
  }

  static String compounds(Stream<Part> parts) {
    List<String> lines = new ArrayList<>();
    int total = 0;
    for (Part part : parts.filter(each -> each.compound() != null).toList()) {
      total++;
      JsonNode compound = requireNonNull(part.compound());
      if (!compound.isEmpty()) {
        lines.add("  [" + requireNonNull(part.ref()).number() + "] " + PageText.json(compound));
      }
    }
    if (lines.size() < total) {
      lines.add("  …" + (total - lines.size()) + " more; `state <ref>` shows one");
    }
    return total == 0 ? "" : "compounds (" + total + "):\n" + String.join("\n", lines);
  }

  static String footer(Snapshot snapshot) {
    return "interactive: " + snapshot.refCount() + " | iframes: " + snapshot.frames();
  }

  /** Each word is followed by a blank. */
  private static void append(StringBuilder text, Part part) {
    text.append("| ".repeat(part.bars()));
    if (part.ref() != null) {
      text.append('[').append(part.ref().number()).append("] ");
    }
    if (part.role() != null) {
      text.append(part.role()).append(' ');
    }
    if (part.name() != null) {
      text.append(PageText.quoted(part.name())).append(' ');
    }
    if (part.details() != null) {
      part.details()
          .forEach(
              (key, value) ->
                  text.append(key).append('=').append(PageText.quoted(value)).append(' '));
    }
    if (part.states() != null) {
      part.states().forEach(state -> text.append(state).append(' '));
    }
    if (part.text() != null) {
      text.append(PageText.quoted(part.text())).append(' ');
    }
  }

  private static String headerValue(String value) {
    return PageText.bare(Ascii.truncate(value, HEADER_MAX, "…"));
  }

  private static String screens(double pixels, PageFacts page) {
    return pixels < 1
        ? "0"
        : String.format(Locale.ROOT, "%.1f", Math.max(0.1, pixels / Math.max(1, page.height())));
  }
}
