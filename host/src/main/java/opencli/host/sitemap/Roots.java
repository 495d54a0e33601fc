package opencli.host.sitemap;

import java.nio.file.Path;
import java.util.List;
import opencli.host.json.Fields;

/**
 * Where a site's layers are. Each layer is a folder, a single file, or both.
 *
 * @param overlay the folder that marks are written to, which need not exist yet
 */
record Roots(String name, Path overlay, List<Path> local, List<Path> global) {
  String source() {
    return local.isEmpty() ? "global" : global.isEmpty() ? "local" : "local+global";
  }

  Fields paths() {
    return Fields.of("local", local.isEmpty() ? null : local.get(0).toString())
        .and("global", global.isEmpty() ? null : global.get(0).toString());
  }
}
