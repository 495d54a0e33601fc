package opencli.host.record;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import opencli.host.cdp.CdpSession;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** A tab's recording, if it has one. */
final class Recorder implements TabPart {
  final AtomicReference<@Nullable Recording> recording = new AtomicReference<>();

  static Optional<Recording> of(Tab tab) {
    return Optional.ofNullable(tab.part(Recorder.class).recording.get());
  }

  @Override
  public void attached(CdpSession session) {
    Optional.ofNullable(recording.get()).ifPresent(Recording::rearm);
  }

  /**
   * A password manager's menu takes the debugger away, and no command may come to bring it back.
   */
  @Override
  public void detached() {
    Optional.ofNullable(recording.get()).ifPresent(Recording::rearm);
  }

  @Override
  public void released() {
    Optional.ofNullable(recording.getAndSet(null)).ifPresent(Recording::end);
  }
}
