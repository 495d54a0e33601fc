package opencli.installer.install;

import java.util.Optional;

/** The Windows registry, where a key's default value names a host manifest. */
public interface Registry {
  Optional<String> read(String key);

  void write(String key, String value);

  void delete(String key);
}
