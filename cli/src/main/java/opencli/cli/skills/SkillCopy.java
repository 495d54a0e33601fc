package opencli.cli.skills;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;
import opencli.host.server.Disk;
import org.jspecify.annotations.Nullable;

/**
 * A guide's place in an agent's folder. A receipt tells our files from those that somebody edited.
 */
record SkillCopy(Skill skill, Path folder) {
  private static final String RECEIPT = ".opencli.json";
  private static final int FORMAT = 1;

  /** The SHA-256 of each file as it was installed. */
  private record Receipt(int version, @Nullable Map<String, String> files) {}

  /** The files that installing would replace, and that are not as we wrote them. */
  List<Path> foreignFiles() {
    Map<String, String> installed = installed();
    return skill.files().stream()
        .filter(file -> Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS))
        .filter(
            file ->
                !holds(file, installed.get(file))
                    && !holds(file, hash(skill.text(file).getBytes(UTF_8))))
        .map(folder::resolve)
        .toList();
  }

  void install() {
    installed().forEach(this::removeIfDropped);
    Map<String, String> hashes = new TreeMap<>();
    for (String file : skill.files()) {
      byte[] content = skill.text(file).getBytes(UTF_8);
      Home.writePrivate(folder.resolve(file), content);
      hashes.put(file, hash(content));
    }
    Home.writePrivate(
        folder.resolve(RECEIPT), Json.write(new Receipt(FORMAT, hashes)).getBytes(UTF_8));
  }

  private void removeIfDropped(String file, String hash) {
    Path path = folder.resolve(file).normalize();
    if (path.startsWith(folder)
        && !skill.files().contains(file)
        && holds(file, hash)
        && !path.toFile().delete()) {
      throw new Failure(CommonError.FILE_ERROR, "Cannot delete " + path + ".");
    }
  }

  private boolean holds(String file, @Nullable String hash) {
    Path path = folder.resolve(file);
    return Files.isRegularFile(path) && hash(Disk.readAnyKind(path)).equals(hash);
  }

  private Map<String, String> installed() {
    try {
      return Optional.ofNullable(
              Json.MAPPER.readValue(folder.resolve(RECEIPT).toFile(), Receipt.class))
          .filter(receipt -> receipt.version() == FORMAT)
          .map(Receipt::files)
          .orElse(Map.of());
    } catch (IOException e) {
      // With no readable receipt, nothing there counts as ours.
      return Map.of();
    }
  }

  private static String hash(byte[] content) {
    return Hashing.sha256().hashBytes(content).toString();
  }
}
