package opencli.host.network;

import java.util.List;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/** The requests whose failure is worth telling of. */
public final class FailedRequests {
  private FailedRequests() {}

  /** {@code error} is Chrome's reason, if no response came. */
  public record Failed(int status, String url, @Nullable String error) {}

  public static List<Failed> since(Tab tab, long start) {
    return NetworkLog.of(tab).since(start).stream()
        .filter(
            entry ->
                entry.failed()
                    && !entry.isNoise()
                    && !entry.wasCancelled()
                    && !isThePage(entry, tab))
        .map(
            entry ->
                new Failed(
                    entry.status(), entry.request.url(), entry.status() == 0 ? entry.error : null))
        .toList();
  }

  /** The reply has the page's own status already. */
  private static boolean isThePage(Exchange entry, Tab tab) {
    return entry.request.type().equals("Document")
        && tab.frames().main().url().startsWith(entry.request.url());
  }
}
