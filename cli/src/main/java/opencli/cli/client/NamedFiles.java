package opencli.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.server.Disk;
import opencli.host.server.ServerError;
import opencli.host.server.Surroundings;

/**
 * This machine's files, as far as a host may have them: only those that the user named. A host at
 * the far end of a tunnel is trusted with the command, not with the caller's disk.
 */
public final class NamedFiles {
  private static final String DELIMITER = "[\\s\"'=]";

  private final Disk disk;
  private final List<String> words;
  private final List<String> scripts = new CopyOnWriteArrayList<>();

  public NamedFiles(Surroundings surroundings, List<String> words) {
    this.disk = new Disk(surroundings);
    this.words = words;
  }

  /** Notes input that, to a command which runs others, is more of the user's own words. */
  public void sent(byte[] input) {
    if (runsOthers()) {
      scripts.add(new String(input, UTF_8));
    }
  }

  public byte[] read(String path) {
    Path file = disk.resolve(path);
    if (!isNamed(path, file)) {
      throw notNamed(path);
    }
    boolean pipe = Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    byte[] content = pipe ? Disk.readAnyKind(file) : disk.read(path);
    if (scripts.isEmpty()) {
      sent(content);
    }
    return content;
  }

  public String write(String path, byte[] content) {
    Path file = disk.resolve(path);
    if (!isNamed(path, file) && !isNewInNamedFolder(file)) {
      throw notNamed(path);
    }
    return disk.write(path, content);
  }

  private boolean isNewInNamedFolder(Path file) {
    Path folder = file.getParent();
    return folder != null
        && !String.valueOf(file.getFileName()).startsWith(".")
        && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)
        && isNamed(folder.toString(), folder);
  }

  private boolean isNamed(String asAsked, Path file) {
    Stream<String> values =
        words.stream()
            .map(word -> word.startsWith("--") ? word.substring(word.indexOf('=') + 1) : word);
    if (values.anyMatch(word -> names(word, file))) {
      return true;
    }
    Pattern mention =
        Pattern.compile("(^|" + DELIMITER + ")" + Pattern.quote(asAsked) + "($|" + DELIMITER + ")");
    return runsOthers()
        && Stream.concat(words.stream(), scripts.stream())
            .anyMatch(text -> mention.matcher(text).find());
  }

  private boolean names(String word, Path file) {
    try {
      return !word.isEmpty() && disk.resolve(word).equals(file);
    } catch (Failure notAPath) {
      return false;
    }
  }

  private boolean runsOthers() {
    return words.contains("batch") || words.contains("run-code");
  }

  private static Failure notNamed(String path) {
    return new Failure(
        ServerError.PATH_NOT_NAMED,
        "The host asked for "
            + path
            + ", which the command line does not name. Give the path as an argument.");
  }
}
