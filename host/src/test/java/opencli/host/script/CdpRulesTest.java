package opencli.host.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import opencli.host.failure.Failure;
import opencli.host.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CdpRulesTest {
  private static void check(String method, String params) throws IOException {
    CdpRules.check(
        "s", method, (ObjectNode) Json.MAPPER.readTree(params.replace('\'', '"')), "1.1.1"::equals);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      Network.getAllCookies | {}
      Storage.getCookies | {}
      Network.loadNetworkResource | {}
      Target.createTarget | {}
      DOM.setFileInputFiles | {}
      Page.createIsolatedWorld | {}
      Page.addScriptToEvaluateOnNewDocument | {}
      Page.navigateToHistoryEntry | {}
      Page.bringToFront | {}
      Page.disable | {}
      Emulation.setFocusEmulationEnabled | {}
      Nothing. | {}
      Page.navigate | {'url': 'file:///notes.txt'}
      Page.navigate | {'url': 'chrome://settings'}
      Page.navigate | {'url': 'view-source:https://a.test/'}
      Page.navigate | {'url': 'https://a.test/', 'frameId': 'F'}
      Page.reload | {'scriptToEvaluateOnLoad': '1'}
      Runtime.evaluate | {'contextId': 2}
      Runtime.evaluate | {'uniqueContextId': '2'}
      DOM.resolveNode | {'executionContextId': 2}
      Runtime.getProperties | {'objectId': '1.2.1'}
      Runtime.callFunctionOn | {'objectId': '1.1.1', 'arguments': [{'objectId': '1.2.1'}]}
      Input.dispatchDragEvent | {'data': {'files': ['notes.txt']}}
      Input.dispatchDragEvent | {'data': {'items': [{'mimeType': 'text/uri-list'}]}}
      """)
  void whatLeavesTheTabOrBreaksTheEngineIsRefused(String method, String params) {
    assertThatThrownBy(() -> check(method, params))
        .isInstanceOfSatisfying(
            Failure.class,
            failure -> assertThat(failure.code()).isEqualTo(ScriptError.CDP_NOT_ALLOWED));
  }

  @Test
  void onlyIdsThatChromeReturnedAreIssued() throws IOException {
    IssuedObjects issued = new IssuedObjects();

    issued.noteIn(
        Json.MAPPER.readTree(
            "{\"result\": {\"objectId\": \"real\", \"value\": {\"objectId\": \"made up\"}}}"));

    assertThat(issued.has("real")).isTrue();
    assertThat(issued.has("made up")).isFalse();
  }
}
