package opencli.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import opencli.host.home.Home;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostLogTest {
  @TempDir Path folder;

  @Test
  void staysSmallAndPrivate() throws IOException {
    HostLog log = new HostLog(new Home(folder));
    for (int entry = 0; entry < 300; entry++) {
      log.publish(new LogRecord(Level.WARNING, entry + " " + "x".repeat(50_000)));
    }

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("host.log", "host.log.1");
    for (String name : folder.toFile().list()) {
      assertThat(Files.size(folder.resolve(name))).isLessThan(HostLog.MOST_BYTES + 20_000);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
          .isEqualTo("rw-------");
    }
    assertThat(folder.resolve("host.log")).content().contains("WARNING 299 x");
  }
}
