package opencli.host.emulate;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import opencli.host.cdp.CdpMethod;
import opencli.host.cdp.CdpSession;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;

/** The conditions that a tab is under, for as long as its lease lasts. */
public final class Overrides implements TabPart {
  private final Tab tab;
  private volatile Conditions conditions = Conditions.REAL;

  public Overrides(Tab tab) {
    this.tab = tab;
  }

  public static Overrides of(Tab tab) {
    return tab.part(Overrides.class);
  }

  @Override
  public void attached(CdpSession session) {
    send(session, conditions.changesFrom(Conditions.REAL));
  }

  @Override
  public void released() {
    if (tab.isAttached()) {
      change(Conditions.REAL);
    }
  }

  /** Puts back the emulated size, or the real one, after a command has set a size of its own. */
  @CanIgnoreReturnValue
  public CompletableFuture<?> restoreViewport() {
    return send(tab.root(), List.of(conditions.metrics()));
  }

  Conditions conditions() {
    return conditions;
  }

  /** The reply is that of the tab's own session. Frames that share a process refuse a repeat. */
  @CanIgnoreReturnValue
  CompletableFuture<?> change(Conditions wanted) {
    List<Conditions.Setting> changes = wanted.changesFrom(conditions);
    conditions = wanted;
    return tab.sessions().stream().map(session -> send(session, changes)).toList().get(0);
  }

  @CanIgnoreReturnValue
  private static CompletableFuture<?> send(CdpSession session, List<Conditions.Setting> settings) {
    return CompletableFuture.allOf(
        settings.stream()
            .filter(setting -> session.isRoot() || setting.inFrames())
            .map(setting -> session.send(CdpMethod.of(setting.method()), setting.params()))
            .toArray(CompletableFuture[]::new));
  }
}
