package opencli.host.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AttemptTest {
  private final AtomicInteger looks = new AtomicInteger();

  private int lookUntilThird(Duration limit) {
    return Attempt.until(Progress.unattended(limit), looks::incrementAndGet, seen -> seen == 3);
  }

  @Test
  void lookingEndsWithTheWantedResult() {
    assertThat(lookUntilThird(Duration.ofMinutes(1))).isEqualTo(3);
  }

  @Test
  void theDeadlineGivesTheLastResultAndNoTimeout() {
    assertThat(lookUntilThird(Duration.ZERO)).isEqualTo(1);
  }
}
