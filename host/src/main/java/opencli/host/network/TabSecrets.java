package opencli.host.network;

import opencli.host.command.Call;
import opencli.host.redaction.Redactor;

/** The credentials that a tab is known to have used, which its logs must not repeat. */
public final class TabSecrets {
  private TabSecrets() {}

  /** Masks nothing if the command has {@code --reveal}. */
  public static Redactor redactor(Call call) {
    return NetworkLog.of(call.tab()).redactor(call);
  }
}
