package opencli.host.download;

import com.google.common.base.Ascii;
import com.google.common.collect.EvictingQueue;
import java.util.List;
import java.util.Queue;
import opencli.host.cdp.CdpEvent;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/**
 * The downloads that a tab has begun. Chrome's list of downloads does not say which tab each came
 * from, so one is the session's only if its address and time agree with one of these.
 */
public final class DownloadStarts implements TabPart {
  private static final CdpEvent<Begins> BEGINS =
      new CdpEvent<>("Page.downloadWillBegin", Begins.class);
  private static final CdpEvent<Opens> OPENS = new CdpEvent<>("Page.windowOpen", Opens.class);
  private static final int MAX_KEPT = 100;

  /** A {@code data:} address is the whole file. */
  private static final int URL_COMPARED = 1000;

  private record Begins(String url, String suggestedFilename) {}

  private record Opens(String url) {}

  /**
   * @param name null for a link that opened a new tab, which may or may not turn into a download
   */
  record Start(String url, long at, @Nullable String name) {}

  private final Queue<Start> starts = EvictingQueue.create(MAX_KEPT);
  private final Queue<Integer> reported = EvictingQueue.create(MAX_KEPT);

  public DownloadStarts(Tab tab) {
    tab.on(BEGINS, (session, event) -> add(event.url(), event.suggestedFilename()));
    tab.on(OPENS, (session, event) -> add(event.url(), null));
  }

  static DownloadStarts of(Tab tab) {
    return tab.part(DownloadStarts.class);
  }

  synchronized List<Start> unreported() {
    return List.copyOf(starts);
  }

  synchronized List<Integer> reportedIds() {
    return List.copyOf(reported);
  }

  /** False if another command has reported it meanwhile. */
  synchronized boolean report(Start start, int downloadId) {
    return starts.remove(start) && reported.add(downloadId);
  }

  private synchronized void add(String url, @Nullable String name) {
    starts.add(new Start(Ascii.truncate(url, URL_COMPARED, ""), System.currentTimeMillis(), name));
  }
}
