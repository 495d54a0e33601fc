package opencli.installer.e2e.notes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import opencli.installer.e2e.handover.Panel;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.OwnerTab;
import opencli.installer.e2e.stage.Running;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.JavascriptExecutor;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class PointingIT extends EndToEnd {
  private static final String PAGE =
      """
      <style>body { margin: 40px } h1 { color: #000; font-size: 32px } h1:hover { color: blue }</style>
      <h1>Invoices</h1>
      <table><tr><td>March<td><button onclick="report('paid', 'March')"><b>Pay</b></button>
      <tr><td>April<td><button id="april" onclick="report('paid', 'April')"><b>Pay</b></button></table>
      <script>when('forge', () => {
        for (const type of ['pointermove', 'pointerdown', 'pointerup']) {
          const {x, y} = april.getBoundingClientRect();
          april.dispatchEvent(new PointerEvent(type, {bubbles: true, clientX: x + 5, clientY: y + 5}));
        }
        dispatchEvent(new KeyboardEvent('keydown', {key: 'Escape'}));
      })</script>
      """;

  @Test
  void aPickGivesTheRefAndPressesNothing() {
    OwnerTab tab = bind(PAGE);
    String before = html(tab);
    Running picking = agent.start("pick", "Which one?");
    point(tab, "#april b");

    JsonNode picked = picking.finish().json();
    assertThat(picked.path("role").asText()).isEqualTo("button");
    assertThat(picked.path("within").asText()).isEqualTo("April");
    Eventually.passes(() -> assertThat(html(tab)).isEqualTo(before));
    agent.ok("click", picked.path("ref").asText());
    site.expectExactly("paid", "April");
  }

  @Test
  void aPickReachesIntoACrossSiteFrame() {
    site.page(
        "/inner",
        "<button style='width:100vw;height:100vh' onclick=\"report('pressed')\">Inner</button>");
    OwnerTab tab = bind("<iframe src='http://other.localhost:{PORT}/inner'></iframe>");
    Running picking = agent.start("pick");
    Eventually.holds(
        "the frame has its overlay",
        () ->
            (Boolean)
                ((JavascriptExecutor) tab.selenium().switchTo().frame(0))
                    .executeScript("return !!document.querySelector('html > div')"));
    point(tab, "iframe");

    agent.ok("click", picking.finish().json().path("ref").asText());
    site.expectExactly("pressed", true);
  }

  @Test
  void neitherTheAgentNorThePageCanPickForTheOwner() {
    OwnerTab tab = bind(PAGE);
    Running picking = agent.start("pick");
    awaitOverlay(tab);

    site.cue("forge");
    agent.fails("handover_in_progress", "click", "#april");
    agent.fails("handover_in_progress", "eval", "april.click()");
    newAgent().fails("bound_tab_not_found", "bind", "--url", "*panel.html*");
    assertThat(picking.isAlive()).isTrue();

    new Actions(tab.selenium()).sendKeys(Keys.ESCAPE).perform();
    picking.finish().fails("handover_cancelled");
    agent.fails("timeout", "pick", "--timeout", "300");
    assertThat(agent.ok("eval", "1 + 1")).isEqualTo("2");
    Eventually.holds("the panel has closed", () -> !Panel.isOpen(owner));
  }

  @Test
  void aNoteWithATweakAndAnImageSurvivesAReloadAndIsDeliveredOnce() {
    OwnerTab tab = bind(PAGE);
    String before = html(tab);
    Running annotating = agent.start("annotate", "Mark what should change");
    OwnerTab panel = write(tab, "h1", "Louder <b>");
    pasteImage(panel);
    panel.element("summary").click();
    retype(panel.element("[name=color]"), "red");
    retype(panel.element("[name=text]"), "Bills");
    awaitHeading(tab, "Bills rgb(255, 0, 0)");
    panel.element("#save").click();
    panel.element("button.note");
    tab.eval("document.querySelector('h1').remove(); location.reload()");
    awaitHeading(tab, "Bills rgb(255, 0, 0)");
    write(tab, "#april", "Too small");
    Panel.press(owner, "#done");

    assertThat(annotating.finish().json().path("new_notes").asInt()).isEqualTo(2);
    Eventually.passes(() -> assertThat(html(tab)).isEqualTo(before));
    JsonNode notes = agent.json("notes").path("notes");
    assertThat(notes.at("/0/text").asText()).isEqualTo("Louder <b>");
    assertThat(notes.at("/0/tweaks").toString())
        .isEqualTo(
            "[{'property':'color','from':'rgb(0, 0, 0)','to':'red'},{'property':'text','from':'Invoices','to':'Bills'}]"
                .replace('\'', '"'));
    Path image = Path.of(notes.at("/0/images/0").asText());
    assertThat(Io.get(() -> javax.imageio.ImageIO.read(image.toFile())).getWidth()).isEqualTo(30);
    agent.ok("click", notes.at("/1/ref").asText());
    site.expectExactly("paid", "April");
    assertThat(agent.json("notes").path("notes")).isEmpty();
    assertThat(agent.json("notes", "--all").path("notes")).hasSize(2);

    Path exported = Path.of(agent.json("notes", "export", "review.json").path("path").asText());
    assertThat(exported).content().startsWith("{\"format\":1,").contains("data:image/png;base64,");
    assertThat(agent.json("notes", "clear").path("cleared").asInt()).isEqualTo(2);
    assertThat(agent.json("notes", "--all").path("notes")).isEmpty();
    assertThat(image).doesNotExist();
  }

  @Test
  void anEditedNoteIsDeliveredAgainAndOnlyOnItsOwnPage() {
    site.page("/other", PAGE);
    OwnerTab tab = bind(PAGE);
    agent.ok("annotate", "--no-wait");
    OwnerTab panel = write(tab, "#april", "First\n");
    panel.element("button.note");
    assertThat(agent.json("notes").at("/notes/0/text").asText()).isEqualTo("First");
    agent.fails("handover_in_progress", "notes", "clear");
    write(tab, "#april", ", second");
    Panel.press(owner, "#done");
    agent.ok("handover", "wait");

    agent.ok("open", site.url("other", "/"));
    assertThat(agent.json("notes", "--site").path("notes")).isEmpty();
    agent.ok("open", site.url("/other"));
    assertThat(agent.json("notes").path("on_other_pages").asInt()).isOne();
    agent.ok("open", site.url("/"));
    agent.ok("eval", "april.closest('tr').cells[0].textContent = 'May'");
    JsonNode note = agent.json("notes").at("/notes/0");
    assertThat(note.path("text").asText()).isEqualTo("First, second");
    assertThat(note.has("ref")).as("the button now pays another invoice").isFalse();
  }

  private OwnerTab write(OwnerTab tab, String css, String words) {
    point(tab, css);
    OwnerTab panel = Panel.of(owner);
    panel.element("#editor:not([hidden]) #words").sendKeys(words);
    return panel;
  }

  private static void point(OwnerTab tab, String css) {
    awaitOverlay(tab);
    WebElement element = tab.element(css);
    new Actions(tab.selenium(), Duration.ZERO).moveToElement(element).click().perform();
  }

  private static void awaitOverlay(OwnerTab tab) {
    Eventually.holds(
        "the overlay is there",
        () -> tab.eval("!!document.querySelector('html > div')").asBoolean());
  }

  private static void awaitHeading(OwnerTab tab, String textAndColour) {
    String read =
        "(h => h && h.textContent + ' ' + getComputedStyle(h).color)(document.querySelector('h1'))";
    Eventually.passes(() -> assertThat(tab.eval(read).asText()).isEqualTo(textAndColour));
  }

  private static void pasteImage(OwnerTab panel) {
    panel.eval(
        """
        (async () => {
          const canvas = new OffscreenCanvas(30, 20);
          canvas.getContext('2d').fillRect(0, 0, 20, 10);
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([await canvas.convertToBlob()], 'a.png', {type: 'image/png'}));
          words.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
        })()
        """);
  }

  private static void retype(WebElement field, String text) {
    field.sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
  }

  private static String html(OwnerTab tab) {
    return tab.eval("document.documentElement.outerHTML").asText();
  }
}
