package opencli.host.snapshot;

import java.util.Map;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Progress;
import opencli.host.tab.Tab;

/** The top of {@code state}. {@code above} and {@code below} are the pixels out of view. */
public record PageFacts(
    String url, String title, int width, int height, double above, double below) {
  public static PageFacts read(Progress progress, Tab tab) {
    return Page.of(tab).call(progress, new PageFunction<>("pageFacts", PageFacts.class), Map.of());
  }
}
