package opencli.host.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import opencli.host.failure.CommonError;
import opencli.host.failure.Failure;
import opencli.host.home.Home;
import opencli.host.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * The user's aliases and default profile. OpenCLI's own {@code browser-profiles.json} names the ids
 * of another extension, so it is neither read nor written.
 *
 * @param aliases profile ids by alias
 */
public record ProfileNames(
    int version, Map<String, String> aliases, @Nullable String defaultProfile) {
  private static final int VERSION = 1;
  private static final String FILE = "profiles.json";

  public ProfileNames {
    aliases = new TreeMap<>(Objects.requireNonNullElse(aliases, Map.of()));
  }

  public static ProfileNames load(Home home) {
    Path file = home.resolve(FILE);
    if (!file.toFile().exists()) {
      return new ProfileNames(VERSION, Map.of(), null);
    }
    try {
      ProfileNames names = Json.MAPPER.readValue(file.toFile(), ProfileNames.class);
      if (names == null || names.version != VERSION) {
        throw new IOException("its version is not " + VERSION);
      }
      return names;
    } catch (IOException e) {
      throw new Failure(
          CommonError.FILE_ERROR, "Cannot read " + file + "; mend or delete it: " + e.getMessage());
    }
  }

  public void save(Home home) {
    Home.writePrivate(home.resolve(FILE), Json.write(this).getBytes(UTF_8));
  }

  /** The id that a name stands for, which is the name itself unless it is an alias. */
  public String resolve(String name) {
    return aliases.getOrDefault(name, name);
  }

  public Optional<String> aliasOf(String id) {
    return aliases.keySet().stream().filter(alias -> id.equals(aliases.get(alias))).findFirst();
  }

  public ProfileNames withAlias(String id, String alias) {
    Map<String, String> changed = new TreeMap<>(aliases);
    changed.values().removeIf(id::equals);
    changed.put(alias, id);
    return new ProfileNames(VERSION, changed, defaultProfile);
  }

  public ProfileNames withDefault(String id) {
    return new ProfileNames(VERSION, aliases, id);
  }
}
