package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import opencli.installer.e2e.stage.EndToEnd;
import opencli.installer.e2e.stage.Eventually;
import opencli.installer.e2e.stage.Io;
import opencli.installer.e2e.stage.OwnerTab;
import org.junit.jupiter.api.Test;

class PictureIT extends EndToEnd {
  private static final int RED = 0xff0000;

  private static final int BLUE = 0x0000ff;

  private OwnerTab bindLongPage() {
    site.page(
        "/frame", "<body style='margin:0;background:blue'><button style='margin:9px'>Pay</button>");
    OwnerTab tab =
        bind(
            """
    <body style="margin:0;height:3000px"><div style="position:fixed;top:0;width:100%;height:60px;background:black;z-index:1"></div>
    <div id=red style="position:absolute;top:1500px;width:120px;height:80px;background:red"></div>
    <iframe style="position:absolute;top:2800px;width:300px;height:200px;border:0" src="http://other.localhost:{PORT}/frame"></iframe>
    """);
    owner.lookAway();
    return tab;
  }

  private BufferedImage picture(String... options) {
    agent.ok(
        Stream.concat(Stream.of("screenshot", "shot.png"), Stream.of(options))
            .toArray(String[]::new));
    return Io.get(() -> ImageIO.read(opencli.folder().resolve("shot.png").toFile()));
  }

  private static int colourAt(BufferedImage image, int x, int y) {
    return image.getRGB(x, y) & 0xffffff;
  }

  @Test
  void anElementIsPicturedWholeAndThePageStaysWhereItWas() {
    OwnerTab tab = bindLongPage();
    tab.eval("scrollTo(0, 1490)");

    BufferedImage red = picture("--selector", "#red");
    assertThat(
            List.of(red.getWidth(), red.getHeight(), colourAt(red, 2, 2), colourAt(red, 117, 77)))
        .containsExactly(120, 80, RED, RED);
    assertThat(colourAt(picture("--selector", "iframe"), 150, 150)).isEqualTo(BLUE);
    Eventually.passes(() -> assertThat(tab.eval("scrollY").asInt()).isEqualTo(1490));
    assertThat(tab.isInFront()).isFalse();
  }

  @Test
  void theWholePageIncludesFramesOfOtherSitesAndTheSizeComesBack() {
    bindLongPage();
    String size = agent.ok("eval", "[innerWidth, innerHeight].join()");

    BufferedImage page = picture("--full-page");
    assertThat(List.of(page.getHeight(), colourAt(page, 60, 1540), colourAt(page, 150, 2950)))
        .containsExactly(3000, RED, BLUE);
    BufferedImage small = picture("--width", "400", "--height", "300");
    assertThat(List.of(small.getWidth(), small.getHeight())).containsExactly(400, 300);
    assertThat(agent.ok("eval", "[innerWidth, innerHeight].join()")).isEqualTo(size);
  }

  @Test
  void marksAreDrawnAcrossFramesAndNeverEnterThePage() {
    OwnerTab tab = bindLongPage();
    tab.eval(
        "new MutationObserver(() => report('harm')).observe(document, {subtree: true, childList: true, attributes: true})");
    agent.ok("highlight", "Pay");
    agent.ok("highlight", "--clear");
    JsonNode box = agent.json("get", "box", "Pay").path("value");
    int right = box.path("x").asInt() + box.path("width").asInt();
    int middle = box.path("y").asInt() + 12;

    assertThat(agent.ok("screenshot", "shot.png", "--annotate"))
        .contains("[" + agent.ref("Pay") + "] button \"Pay\"");
    assertThat(picture("--annotate").getRGB(right - 2, middle, 4, 1, null, 0, 4))
        .isNotEqualTo(picture().getRGB(right - 2, middle, 4, 1, null, 0, 4));
    site.never("harm");
  }
}
