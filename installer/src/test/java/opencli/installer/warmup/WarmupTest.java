package opencli.installer.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import opencli.cli.HostVenue;
import opencli.host.home.Home;
import opencli.installer.Wiring;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmupTest {
  @Test
  void everyCommandSucceedsOnTheScriptAndNothingIsStored(@TempDir Path folder) throws IOException {
    Map<String, String> environment = Map.of("HOME", folder.toString());
    Home home = Home.of(environment);

    Warmup.run(
        home,
        engine -> new Wiring(environment).shell(engine, new HostVenue(home, () -> "p")),
        null,
        "p");

    assertThat(folder).isEmptyDirectory();
  }
}
