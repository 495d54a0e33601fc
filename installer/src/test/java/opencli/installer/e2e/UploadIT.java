package opencli.installer.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import opencli.installer.e2e.stage.BrowserSetup;
import opencli.installer.e2e.stage.EndToEnd;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UploadIT extends EndToEnd {
  private static final String PAGE =
      """
      <script>const got = async (how, files) => report(how, (await Promise.all([...files].map(async f => f.name + ':' + f.size + ':' + (await f.text()).slice(-3)))).join())</script>
      <label>Résumé <input type=file hidden multiple onchange="got('input', files); value = ''"></label>
      <input id=single type=file>
      <button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => got('chooser', i.files); i.click()">Attach</button>
      <div id=zone style="height:80px" ondragover="return false" ondrop="got('drop', event.dataTransfer.files); return false">Drop here</div>
      <div id=plain style="height:80px">Text</div>
      <form onsubmit="report('harm'); return false"><button>Send</button></form>
      """;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void filesReachInputsChoosersAndDropZones(boolean fileAccess) throws IOException {
    if (!fileAccess) {
      useOwnBrowser(new BrowserSetup().withoutFileAccess());
    }
    Files.writeString(opencli.folder().resolve("é 1.txt"), "abc");
    Files.writeString(opencli.folder().resolve("big.txt"), "x".repeat(2_000_000) + "end");
    bind(PAGE);
    owner.lookAway();
    assertThat(owner.inExtension("chrome.extension.isAllowedFileSchemeAccess()").asBoolean())
        .isEqualTo(fileAccess);

    agent.ok("upload", "--label", "Résumé", "é 1.txt", "big.txt");
    agent.ok("upload", "Attach", "é 1.txt");
    agent.ok("upload", "#zone", "é 1.txt");
    agent.fails("not_file_input", "upload", "#single", "é 1.txt", "big.txt");
    agent.fails("not_file_input", "upload", "Send", "é 1.txt");
    agent.fails("not_file_input", "upload", "#plain", "é 1.txt", "--timeout", "700");
    agent.fails("file_not_found", "upload", "#single", "missing.txt");

    site.expectExactly("input", "é 1.txt:3:abc,big.txt:2000003:end");
    site.expectExactly("chooser", "é 1.txt:3:abc");
    site.expectExactly("drop", "é 1.txt:3:abc");
    site.never("harm");
    assertThat(owner.tabs()).hasSize(2);
  }
}
