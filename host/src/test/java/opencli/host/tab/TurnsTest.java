package opencli.host.tab;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import opencli.host.progress.Progress;
import opencli.host.progress.Subscription;
import org.junit.jupiter.api.Test;

class TurnsTest {
  private final Turns turns = new Turns();

  private Subscription takeNow(String command) {
    return turns.take(Progress.unattended(Duration.ZERO), command);
  }

  @Test
  void aCommandThatGivesUpWaitingNeitherFreesTheTabNorBlocksIt() {
    Subscription first = takeNow("click");
    assertThatThrownBy(() -> takeNow("fill")).hasMessageContaining("`click`");
    assertThatThrownBy(() -> takeNow("state")).hasMessageContaining("`click`");

    first.close();

    takeNow("state").close();
  }
}
