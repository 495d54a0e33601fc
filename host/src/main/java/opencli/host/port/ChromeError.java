package opencli.host.port;

import java.util.Arrays;
import opencli.host.failure.CommonError;
import opencli.host.failure.ErrorCode;
import opencli.host.failure.Failure;

/** What Chrome's refusals mean. Its error text is interpreted here and nowhere else. */
public enum ChromeError implements ErrorCode {
  /** The call was refused before it reached the page. */
  NOT_ATTACHED("The debugger was not attached to the tab.", "Debugger is not attached"),
  DETACHED_MID_COMMAND(
      "Chrome detached the debugger during the command.", "Detached while handling command"),
  TARGET_NAVIGATED(
      "The page navigated during the command.",
      "Cannot find context",
      "uniqueContextId not found",
      "Execution context was destroyed",
      "Inspected target navigated or closed",
      "Session with given id not found",
      "No frame for given id",
      "Frame with the given id was not found",
      "Not attached to an active page",
      "does not belong to the document"),
  FOREIGN_FRAME(
      "Another extension has a frame in this page, and Chrome bars the debugger while it is there.",
      "URL of different extension"),
  BOUND_TAB_NOT_DEBUGGABLE(
      "Chrome does not let extensions work in the page that this tab shows.",
      "Cannot access a",
      "Cannot access contents",
      "Cannot attach to this target",
      "cannot be scripted",
      "restricted by policy"),
  TAB_GONE("The tab has been closed.", "No tab with"),
  NO_HISTORY("The tab has no page to go to.", "Cannot find a next page"),
  NO_JAVASCRIPT_DIALOG("The tab shows no dialog that can be answered.", "No dialog is showing"),
  SCRIPT_TIMEOUT("The script was stopped at the deadline.", "Execution was terminated");

  private final String meaning;
  private final String phrases;

  ChromeError(String meaning, String... phrases) {
    this.meaning = meaning;
    this.phrases = String.join("\n", phrases);
  }

  @Override
  public int exitStatus() {
    return this == NO_JAVASCRIPT_DIALOG ? 2 : 1;
  }

  public Failure failure() {
    return new Failure(this, meaning);
  }

  /** Whether Chrome turned a call down for want of a debugger, so that the page never saw it. */
  public static boolean isUnsent(Failure failure) {
    return failure.is(NOT_ATTACHED) || failure.is(FOREIGN_FRAME);
  }

  /** Whether a call failed because the debugger was lost, before it was sent or after. */
  public static boolean isDetach(Failure failure) {
    return isUnsent(failure) || failure.is(DETACHED_MID_COMMAND);
  }

  /** Whether a call failed only because the page or the attachment changed under it. */
  public static boolean isPassing(Failure failure) {
    return isDetach(failure) || failure.is(TARGET_NAVIGATED);
  }

  static Failure interpret(String text) {
    return Arrays.stream(values())
        .filter(error -> error.phrases.lines().anyMatch(text::contains))
        .findFirst()
        .map(ChromeError::failure)
        .orElseGet(() -> new Failure(CommonError.BROWSER_ERROR, "Chrome refused: " + text));
  }
}
