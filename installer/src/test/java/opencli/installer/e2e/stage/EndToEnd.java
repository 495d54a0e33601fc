package opencli.installer.e2e.stage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Base of the tests that drive a real Chromium through the real {@code bin/opencli}, host and
 * extension. All classes share one browser; each test gets a new site and a new session, and its
 * tabs, leases and cookies are removed afterwards. A test that stops the host or changes the
 * profile or the state folder calls {@link #useOwnBrowser} first.
 */
@ExtendWith(SharedBrowser.class)
public abstract class EndToEnd {
  private static final AtomicInteger SESSIONS = new AtomicInteger();

  /** The web site, which records what really happened. */
  protected TestSite site;

  /** The person at the browser. */
  protected Owner owner;

  /** Runs {@code opencli ...}. */
  protected Terminal opencli;

  /** Runs {@code opencli browser <session> ...}. */
  protected Agent agent;

  private final Deque<AutoCloseable> cleanups = new ArrayDeque<>();

  @BeforeEach
  final void setStage(Owner shared) {
    site = closeAfterTest(new TestSite());
    cleanups.push(shared::tidy);
    use(shared);
  }

  @AfterEach
  final void clearStage() throws Exception {
    try (AutoCloseable newest = cleanups.poll()) {
      // Nothing else to do: closing it is the point.
    } finally {
      if (!cleanups.isEmpty()) {
        clearStage();
      }
    }
  }

  /** Serves the HTML at {@code /}, opens it in front and binds {@link #agent} to it. */
  @CanIgnoreReturnValue
  protected OwnerTab bind(String html) {
    site.page("/", html);
    return bindUrl(site.url("/"));
  }

  @CanIgnoreReturnValue
  protected OwnerTab bindUrl(String url) {
    OwnerTab tab = owner.open(url);
    agent.ok("bind");
    return tab;
  }

  /** Another session name, which is released after the test. */
  protected Agent newAgent() {
    return closeAfterTest(new Agent(opencli, "s" + SESSIONS.incrementAndGet()));
  }

  /** Starts one more browser, which is closed after the test. */
  protected Owner startBrowser(BrowserSetup setup) {
    return closeAfterTest(new Owner(setup));
  }

  /** Points {@link #owner}, {@link #opencli} and {@link #agent} at a browser of this test's own. */
  protected void useOwnBrowser(BrowserSetup setup) {
    use(startBrowser(setup));
  }

  @CanIgnoreReturnValue
  protected <T extends AutoCloseable> T closeAfterTest(T resource) {
    cleanups.push(resource);
    return resource;
  }

  private void use(Owner browser) {
    owner = browser;
    opencli = browser.terminal().in(closeAfterTest(new Scratch()).path());
    agent = newAgent();
  }
}
