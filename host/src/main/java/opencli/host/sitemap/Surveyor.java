package opencli.host.sitemap;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.page.Page;
import opencli.host.page.PageFunction;
import opencli.host.progress.Progress;
import opencli.host.tab.ChromeTabs;
import opencli.host.tab.Frame;
import opencli.host.tab.Tab;
import opencli.host.tab.TabPart;
import org.jspecify.annotations.Nullable;

/** Finds the sitemap of the page that a tab shows. */
public final class Surveyor {
  private static final PageFunction<Recognition> RECOGNISE =
      new PageFunction<>("recogniseSite", Recognition.class);

  /** A hint is not worth holding a command up for. */
  private static final Duration GLANCE = Duration.ofMillis(300);

  private final Library library;
  private final ChromeTabs chrome;

  /** The tab's address and the site that it belongs to. */
  public record View(Address url, Optional<Site> site) {
    public Site requireSite() {
      return site.orElseThrow(
          () -> {
            Failure none = new Failure(SitemapError.NO_SITEMAP, "No sitemap belongs to this page.");
            return url.isWeb()
                ? none.hint(
                    Hint.opencli(
                        "sitemap", "init", url.registrableName(), "--url", url.origin() + "/"))
                : none;
          });
    }

    public Optional<Entry> page() {
      return site.flatMap(found -> found.pageAt(url));
    }
  }

  private record Recognition(@Nullable String site, boolean loaded) {}

  private record Asked(Frame frame, Map<String, List<String>> selectors, Recognition answer) {}

  /** What a tab's loaded document last answered, so that {@code state} need not ask again. */
  public static final class Memory implements TabPart {
    private volatile @Nullable Asked last;
  }

  public Surveyor(Library library, ChromeTabs chrome) {
    this.library = library;
    this.chrome = chrome;
  }

  /** Costs no round trip while the debugger is attached. */
  public Address url(Progress progress, Tab tab) {
    String known = tab.isAttached() ? tab.frames().main().url() : "";
    return Address.of(known.isEmpty() ? chrome.get(progress, tab.id()).url() : known);
  }

  public View view(Progress progress, Tab tab) {
    Address url = url(progress, tab);
    return new View(
        url,
        library.at(
            url,
            selectors ->
                Optional.ofNullable(Page.of(tab).call(progress, RECOGNISE, selectors).site())));
  }

  /** For a hint: a page that does not answer at once is judged by its address alone. */
  View glance(Progress progress, Tab tab, Address url) {
    return new View(
        url, library.at(url, selectors -> recall(progress.atMost(GLANCE), tab, selectors)));
  }

  private static Optional<String> recall(
      Progress progress, Tab tab, Map<String, List<String>> selectors) {
    Memory memory = tab.part(Memory.class);
    Frame frame = tab.frames().main();
    Asked last = memory.last;
    if (last == null
        || !isSameDocument(last.frame(), frame)
        || !last.selectors().equals(selectors)) {
      try {
        last =
            new Asked(
                frame,
                selectors,
                Page.of(tab).once(progress, frame, RECOGNISE, selectors).orThrow());
      } catch (Failure busy) {
        // The command itself has succeeded, and says so without the hint.
        return Optional.empty();
      }
      memory.last = last.answer().loaded() ? last : null;
    }
    return Optional.ofNullable(last.answer().site());
  }

  @SuppressWarnings(
      "ReferenceEquality") // Each navigation makes a new record, also to an equal URL.
  public static boolean isSameDocument(@Nullable Frame before, Frame now) {
    return before == now;
  }
}
