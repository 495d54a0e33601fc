package opencli.host.script;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import opencli.host.failure.Failure;
import opencli.host.failure.Hint;
import opencli.host.navigation.WebAddress;

/**
 * Which DevTools calls {@code cdp} passes on. Chrome would let one tab's session read every site's
 * cookies, open local files and enter our isolated world, so all that is not listed is refused.
 */
final class CdpRules {
  private static final Map<String, String> ALLOWED =
      Map.of(
          "Accessibility",
              "enable getAXNodeAndAncestors getChildAXNodes getFullAXTree getPartialAXTree getRootAXNode queryAXTree",
          "CSS",
              "enable forcePseudoState getBackgroundColors getComputedStyleForNode getInlineStylesForNode getMatchedStylesForNode getMediaQueries getPlatformFontsForNode",
          "DOM",
              "enable describeNode discardSearchResults focus getAttributes getBoxModel getContentQuads getDocument getFrameOwner getNodeForLocation getOuterHTML getSearchResults performSearch pushNodesByBackendIdsToFrontend querySelector querySelectorAll removeAttribute removeNode requestNode resolveNode scrollIntoViewIfNeeded setAttributeValue setNodeValue setOuterHTML",
          "DOMSnapshot", "captureSnapshot",
          "Emulation",
              "clearDeviceMetricsOverride clearGeolocationOverride clearIdleOverride setAutoDarkModeOverride setCPUThrottlingRate setDefaultBackgroundColorOverride setDeviceMetricsOverride setEmulatedMedia setEmulatedVisionDeficiency setGeolocationOverride setIdleOverride setLocaleOverride setTimezoneOverride setTouchEmulationEnabled setUserAgentOverride",
          "Input",
              "dispatchDragEvent dispatchKeyEvent dispatchMouseEvent dispatchTouchEvent imeSetComposition insertText synthesizePinchGesture synthesizeScrollGesture synthesizeTapGesture",
          "Network", "enable emulateNetworkConditions setBypassServiceWorker setCacheDisabled",
          "Page",
              "enable captureScreenshot getAppManifest getFrameTree getLayoutMetrics navigate printToPDF reload stopLoading",
          "Performance", "disable enable getMetrics",
          "Runtime",
              "enable awaitPromise callFunctionOn evaluate getHeapUsage getProperties globalLexicalScopeNames releaseObject");

  /** The engine has enabled these with settings of its own, which a second call would replace. */
  static final Set<String> ALREADY_DONE = Set.of("Network.enable", "Page.enable", "Runtime.enable");

  private static final String OTHER_WORLD = "it could name the extension's isolated world";
  private static final Map<String, String> BARRED_PARAMETERS =
      Map.of(
          "contextId", OTHER_WORLD,
          "executionContextId", OTHER_WORLD,
          "uniqueContextId", OTHER_WORLD,
          "includeCommandLineAPI", "the console's helpers reach beyond the page",
          "files", "it reads local files; use `upload`",
          "commands", "it can paste the system's clipboard",
          "scriptToEvaluateOnLoad", "the script could run on another site",
          "transferMode", "a stream cannot be read back");

  private static final Map<String, String> INSTEAD =
      Map.of(
          "Cookie", "cookies list",
          "Storage", "storage list",
          "Fetch.", "intercept list",
          "Network.", "network",
          "Target.", "tab list",
          "Dialog", "dialog list");

  private CdpRules() {}

  /**
   * @param issued whether an object id is one that an earlier {@code cdp} call returned
   */
  static void check(String session, String method, ObjectNode params, Predicate<String> issued) {
    if (!isListed(method)) {
      Failure failure =
          refuse(
              method
                  + " is not among the methods that stay inside the session's tab and leave its driver working.");
      Stream.of("Cookie", "Storage", "Fetch.", "Network.", "Target.", "Dialog")
          .filter(method::contains)
          .findFirst()
          .ifPresent(
              word ->
                  failure.hint(
                      Hint.browser(session, requireNonNull(INSTEAD.get(word)).split(" ", -1))));
      throw failure;
    }
    BARRED_PARAMETERS.forEach(
        (name, reason) -> {
          // Drag data is the one place where such a parameter is nested.
          if (params.has(name) || params.path("data").has(name)) {
            throw refuse("The parameter " + name + " is refused, because " + reason + ".");
          }
        });
    List<JsonNode> objects =
        new ArrayList<>(List.of(params.path("objectId"), params.path("promiseObjectId")));
    params.path("arguments").forEach(argument -> objects.add(argument.path("objectId")));
    if (objects.stream().anyMatch(id -> !id.isMissingNode() && !issued.test(id.asText()))) {
      throw refuse("An object id must be one that an earlier `cdp` call returned.");
    }
    checkAddresses(method, params);
  }

  private static void checkAddresses(String method, ObjectNode params) {
    if (method.equals("Page.navigate")
        && (params.size() != 1 || WebAddress.complete(params.path("url").asText()).isEmpty())) {
      throw refuse("Page.navigate takes only a url, which must be http or https.");
    }
    for (JsonNode item : params.path("data").path("items")) {
      if (!Set.of("text/plain", "text/html").contains(item.path("mimeType").asText())) {
        throw refuse("Only text can be dropped, since Chrome opens a dropped address or file.");
      }
    }
  }

  private static boolean isListed(String method) {
    List<String> parts = Splitter.on('.').splitToList(method);
    return parts.size() == 2
        && !parts.get(1).isEmpty()
        && Splitter.on(' ')
            .splitToList(ALLOWED.getOrDefault(parts.get(0), ""))
            .contains(parts.get(1));
  }

  private static Failure refuse(String message) {
    return new Failure(ScriptError.CDP_NOT_ALLOWED, message);
  }
}
