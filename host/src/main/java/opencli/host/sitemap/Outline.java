package opencli.host.sitemap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Cuts a Markdown body into sections. */
final class Outline {
  private static final Parser BLOCKS =
      Parser.builder()
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .maxOpenBlockParsers(FrontMatter.MAX_DEPTH)
          .inlineParserFactory(context -> (lines, node) -> {})
          .build();
  private static final Pattern HASHES = Pattern.compile("\\s*+#{1,6}+\\s*+(.*)");

  private final Path file;
  private final List<String> lines;
  private final Map<Integer, String> headings = new HashMap<>();
  private final Map<Integer, Line> steps = new HashMap<>();
  private final Set<Integer> skipped = new HashSet<>();

  private Outline(Path file, List<String> lines) {
    this.file = file;
    this.lines = lines;
  }

  /** The first section has an empty heading and holds whatever comes before any. */
  static List<Section> read(Path file, List<String> lines, int first) {
    Outline outline = new Outline(file, lines);
    outline.visit(
        BLOCKS.parse("\n".repeat(first) + String.join("\n", lines.subList(first, lines.size()))));
    return outline.sections(first);
  }

  private List<Section> sections(int first) {
    List<Section> sections = new ArrayList<>(List.of(section(first, "")));
    for (int index = first; index < lines.size(); index++) {
      Section last = sections.get(sections.size() - 1);
      String text = lines.get(index);
      Matcher hashes = HASHES.matcher(text);
      if (steps.containsKey(index)) {
        last.steps().add(steps.get(index));
      } else if (headings.containsKey(index)) {
        sections.add(section(index, headings.get(index)));
      } else if (!skipped.contains(index)) {
        if (hashes.matches() && section(index, hashes.group(1)).isItem()) {
          // People wrap a whole action, heading and all, in a yaml fence.
          sections.add(section(index, hashes.group(1)));
        } else {
          last.body().add(new Line(file, index + 1, text));
        }
      }
    }
    return sections;
  }

  private Section section(int index, String heading) {
    return new Section(
        new Line(file, index + 1, heading.strip()), new ArrayList<>(), new ArrayList<>());
  }

  private void visit(Node parent) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      List<SourceSpan> spans = node.getSourceSpans();
      if (spans.isEmpty()) {
        continue;
      }
      int first = spans.get(0).getLineIndex();
      int last = spans.get(spans.size() - 1).getLineIndex();
      if (node instanceof Heading) {
        heading(first, last);
      } else if (node instanceof FencedCodeBlock fence) {
        fence(fence, first, last);
      } else if (node instanceof HtmlBlock html && html.getLiteral().strip().startsWith("<!--")) {
        IntStream.rangeClosed(first, last).forEach(skipped::add);
      } else {
        visit(node);
      }
    }
  }

  private void heading(int first, int last) {
    Matcher hashes = HASHES.matcher(lines.get(first));
    if (first == last) {
      headings.put(first, hashes.matches() ? hashes.group(1) : "");
    } else if (last == first + 1 && !lines.get(first).contains(": ")) {
      // Otherwise it is `label: value` lines above a rule, which Markdown takes for a heading.
      headings.put(first, lines.get(first));
      skipped.add(last);
    }
  }

  private void fence(FencedCodeBlock fence, int first, int last) {
    boolean closed = fence.getClosingFenceLength() != null;
    skipped.add(first);
    if (closed) {
      skipped.add(last);
    }
    if (fence.getInfo().matches("(?i)steps(\\s.*)?")) {
      if (!closed) {
        throw Problem.invalid(new Line(file, first + 1, ""), "The steps block is not closed.");
      }
      steps.put(first, new Line(file, first + 2, fence.getLiteral()));
      IntStream.rangeClosed(first, last).forEach(skipped::add);
    }
  }
}
