package opencli.installer.e2e.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import opencli.host.json.Json;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;

/** A tab as its owner sees it. Only {@link #activate} and the Selenium methods bring it forward. */
public record OwnerTab(Owner owner, String targetId) {
  /** Chrome's tab id, as in {@code chrome.tabs}. Commands name a tab by its {@link #targetId}. */
  public int id() {
    String lookUp = "chrome.debugger.getTargets().then(all => all.find(t => t.id === '%s').tabId)";
    return owner.inExtension(lookUp.formatted(targetId)).asInt();
  }

  /** Empty once the tab is closed. */
  public String url() {
    return info().map(target -> target.path("url").asText()).orElse("");
  }

  public boolean isOpen() {
    return info().isPresent();
  }

  /** Whether it is its window's active tab. */
  public boolean isInFront() {
    return owner.inExtension("chrome.tabs.get(" + id() + ")").path("active").asBoolean();
  }

  public void activate() {
    owner.cdp("Target.activateTarget", Map.of("targetId", targetId));
  }

  public void close() {
    owner.cdp("Target.closeTarget", Map.of("targetId", targetId));
    Eventually.holds("the tab has closed", () -> !isOpen());
  }

  /** Types an address. Returns when the new page has begun to load. */
  public void navigate(String url) {
    cdp("Page.navigate", Map.of("url", url));
  }

  /** Goes to one of Chrome's own pages, and waits until it is there. */
  public void showBrowserPage() {
    navigate("chrome://version");
    Eventually.passes(() -> assertThat(eval("location.protocol").asText()).isEqualTo("chrome:"));
  }

  /** Evaluates in the page's own world, awaiting a promise. */
  @CanIgnoreReturnValue
  public JsonNode eval(String expression) {
    return owner.chromium().evaluate(targetId, expression);
  }

  @CanIgnoreReturnValue
  public JsonNode cdp(String method, Map<String, Object> params) {
    return owner.chromium().sendTo(targetId, method, params);
  }

  /** Saves a PNG of the tab, which must be in front. */
  public void screenshot(Path file) {
    String data = cdp("Page.captureScreenshot", Map.of()).path("data").asText();
    Io.get(() -> Files.write(file, Base64.getDecoder().decode(data)));
  }

  /** Selenium on this tab, for typing and clicking as a person does. */
  public WebDriver selenium() {
    return owner.chromium().driver().switchTo().window(targetId);
  }

  /** Waits for an element and hands it to Selenium. */
  public WebElement element(String css) {
    Eventually.holds(
        css + " is on the page",
        () -> eval("!!document.querySelector(" + Json.write(css) + ")").asBoolean());
    return selenium().findElement(By.cssSelector(css));
  }

  private Optional<JsonNode> info() {
    return owner
        .chromium()
        .targets("page")
        .filter(target -> target.path("targetId").asText().equals(targetId))
        .findFirst();
  }
}
