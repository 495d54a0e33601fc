package opencli.host.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;

/** One profile's commands on disk, a line of JSON each, in two files of bounded size. */
final class AuditLog {
  private static final Logger LOG = Logger.getLogger(AuditLog.class.getName());
  private static final int FORMAT = 1;

  private final Path file;
  private final Path older;
  private final long maxBytes;
  private boolean failing;

  AuditLog(Path file, long maxBytes) {
    this.file = file;
    this.older = file.resolveSibling(file.getFileName() + ".1");
    this.maxBytes = maxBytes;
  }

  /** False if the entries could not be written. */
  boolean append(List<Entry> entries) {
    // Each write starts a line, so one that a crash cut short spoils no other.
    StringBuilder lines = new StringBuilder();
    try {
      if (Files.exists(file) && Files.size(file) >= maxBytes) {
        Files.move(file, older, REPLACE_EXISTING);
      }
      if (!Files.exists(file)) {
        Home.writePrivate(file, new byte[0]);
      } else if (!endsALine()) {
        lines.append('\n');
      }
      for (Entry entry : entries) {
        ObjectNode line = Json.MAPPER.createObjectNode().put("v", FORMAT);
        lines.append(Json.write(line.setAll((ObjectNode) Json.tree(entry)))).append('\n');
      }
      Files.write(file, lines.toString().getBytes(UTF_8), APPEND);
      failing = false;
    } catch (IOException | Failure e) {
      LOG.log(failing ? Level.FINE : Level.WARNING, "Cannot write the audit log", e);
      failing = true;
    }
    return !failing;
  }

  /** The newest entries, oldest first. */
  List<Entry> last(int count) {
    List<String> lines = Stream.of(older, file).flatMap(AuditLog::lines).toList();
    return lines.subList(Math.max(0, lines.size() - count), lines.size()).stream()
        .flatMap(line -> parse(line).stream())
        .toList();
  }

  private boolean endsALine() throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - 1));
      int last = in.read();
      return last == -1 || last == '\n';
    }
  }

  private static Stream<String> lines(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8).lines();
    } catch (IOException missingOrUnreadable) {
      return Stream.empty();
    }
  }

  private static Optional<Entry> parse(String line) {
    try {
      JsonNode tree = Json.MAPPER.readTree(line);
      return tree.path("v").asInt() == FORMAT
              && Stream.of("time", "command", "outcome").allMatch(tree::hasNonNull)
          ? Optional.of(Json.MAPPER.treeToValue(tree, Entry.class))
          : Optional.empty();
    } catch (JacksonException cutShort) {
      return Optional.empty();
    }
  }
}
