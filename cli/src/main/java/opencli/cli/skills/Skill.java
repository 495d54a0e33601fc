package opencli.cli.skills;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import opencli.host.server.Disk;

/** A folder with a {@code SKILL.md}, and the references that it loads on demand. */
record Skill(Path folder) {
  static final String GUIDE = "SKILL.md";

  static List<Skill> in(Path root) {
    return Stream.of(Objects.requireNonNullElse(root.toFile().list(), new String[0]))
        .sorted()
        .map(root::resolve)
        .filter(folder -> Files.isRegularFile(folder.resolve(GUIDE)))
        .map(Skill::new)
        .toList();
  }

  String name() {
    return String.valueOf(folder.getFileName());
  }

  /** From the front matter, which is the guide's first YAML document. */
  String description() {
    String frontMatter = text(GUIDE).split("(?m)^---\\s*$", 3)[1];
    try {
      return new YAMLMapper().readTree(frontMatter).path("description").asText().strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Relative paths, with forward slashes. */
  List<String> files() {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String text(String file) {
    return new String(Disk.readAnyKind(folder.resolve(file)), UTF_8);
  }
}
