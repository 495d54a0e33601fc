package opencli.installer.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import opencli.host.home.Home;
import opencli.installer.e2e.stage.EndToEnd;
import org.junit.jupiter.api.AfterEach;

/** Base of the tests whose site has a sitemap, in the overlay of the shared browser's user. */
abstract class Mapped extends EndToEnd {
  @AfterEach
  final void removeSitemaps() throws IOException {
    Path sites = opencli.stateFolder().resolve("sites");
    if (Files.exists(sites)) {
      MoreFiles.deleteRecursively(sites, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Writes a file of the site {@code app}, which is the one at app.localhost. */
  @CanIgnoreReturnValue
  Path map(String place, String text) {
    return map("app", place, text);
  }

  @CanIgnoreReturnValue
  Path map(String name, String place, String text) {
    Path file = opencli.stateFolder().resolve("sites/" + name + "/sitemap/" + place);
    Home.writePrivate(file, text.getBytes(UTF_8));
    return file;
  }

  /** Writes the workflow {@code send}. */
  @CanIgnoreReturnValue
  Path workflow(String params, String steps) {
    return map(
        "workflows/send.md",
        "---\nworkflow_id: send\nparams: " + params + "\n---\n```steps\n" + steps + "\n```\n");
  }
}
