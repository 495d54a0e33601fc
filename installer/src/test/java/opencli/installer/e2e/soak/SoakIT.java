package opencli.installer.e2e.soak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The soak's short form: each fault once. */
class SoakIT {
  @Test
  void noWriteIsDoubledMisplacedOrMisreported() {
    try (Soak soak = new Soak(420, 1)) {
      soak.run(() -> soak.breakEachThing(kind -> true));

      assertThat(soak.ledger.violations()).isEmpty();
      assertThat(soak.ledger.counts())
          .containsKeys("faults host_killed", "faults worker_stopped", "writes done, arrived 1");
    }
  }
}
