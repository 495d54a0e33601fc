package opencli.host.aftermath;

import java.time.Duration;
import java.util.Map;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Attempt;
import opencli.host.progress.Progress;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import org.jspecify.annotations.Nullable;

/**
 * A document once it has loaded.
 *
 * @param complete false if it is parsed but something that it loads has not ended
 * @param failed whether it is Chrome's error page
 */
public record Loaded(String title, @Nullable Integer status, boolean complete, boolean failed) {
  private static final PageFunction<Loaded> LOADED = new PageFunction<>("loaded", Loaded.class);

  /** Follows the frame through any further navigation. */
  public static Loaded await(
      Progress progress, Tab tab, String frameId, Duration patienceForResources) {
    Page page = Page.of(tab);
    Progress reading = progress.forReading();
    return Attempt.repeat(
        reading,
        () ->
            page.attempt(
                reading,
                () -> {
                  reading.step("waiting for the page to load");
                  Frame frame = tab.frames().find(reading, frameId).orElse(tab.frames().main());
                  return page.once(
                      reading,
                      frame,
                      LOADED,
                      Map.of("patienceMs", patienceForResources.toMillis()));
                }));
  }
}
