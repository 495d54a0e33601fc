package opencli.host.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import opencli.host.home.Home;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointsTest {
  private static final long RUNNING = ProcessHandle.current().pid();
  private static final long GONE = Integer.MAX_VALUE;

  private Endpoints endpoints;

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    endpoints = new Endpoints(new Home(folder));
  }

  @Test
  void aHostThatStartsClearsAwayOnlyWhatEndedBrowsersLeft() {
    Endpoint crashed = publish("crashed", RUNNING);
    publish("quit", GONE);
    endpoints.noteStarting();
    assertThat(endpoints.isOneStarting()).isTrue();
    endpoints.noteStarted();

    assertThat(endpoints.published()).containsExactly(crashed);
    assertThat(endpoints.isOneStarting()).isFalse();
  }

  @Test
  void aHostLeavesItsSuccessorsRecordAlone() {
    Endpoint old = publish("a", RUNNING);
    Endpoint successor = publish("a", RUNNING);
    endpoints.withdraw(old);

    assertThat(endpoints.published()).containsExactly(successor);
  }

  @Test
  void aStopHoldsForItsOwnBrowserUntilItIsWoken() {
    Endpoint stopped = publish("a", RUNNING);
    endpoints.markStopped("a");

    assertThat(endpoints.published()).isEmpty();
    assertThat(endpoints.expected()).containsExactly(stopped);
    assertThat(endpoints.isStopped("a", RUNNING)).isTrue();
    assertThat(endpoints.isStopped("a", GONE)).isFalse();
    endpoints.wake();
    assertThat(endpoints.isStopped("a", RUNNING)).isFalse();
  }

  @Test
  void aCopyOfARunningProfileGetsAnIdOfItsOwn() {
    publish("a", RUNNING);
    publish("b", GONE);

    assertThat(endpoints.uniqueId("a", RUNNING)).isEqualTo("a");
    assertThat(endpoints.uniqueId("a", 7)).isEqualTo("a-7");
    assertThat(endpoints.uniqueId("b", 7)).isEqualTo("b");
  }

  private Endpoint publish(String profile, long browserPid) {
    Endpoint endpoint = new Endpoint(profile, 1, GONE, browserPid, Secrets.random());
    endpoints.publish(endpoint);
    return endpoint;
  }
}
