package opencli.host.page;

import opencli.host.failure.ErrorCode;

/** What the page bundle can refuse with. It names the code in lower case. */
public enum PageError implements ErrorCode {
  NOT_FOUND,
  STALE_REF,
  INVALID_SELECTOR,
  SELECTOR_NOT_FOUND,
  SELECTOR_AMBIGUOUS,
  SELECTOR_NTH_OUT_OF_RANGE,
  SEMANTIC_NOT_FOUND,
  SEMANTIC_AMBIGUOUS,
  FRAME_NOT_FOUND,
  NOT_VISIBLE,
  NOT_STABLE,
  DISABLED,
  COVERED,
  NOT_EDITABLE,
  NOT_CHECKABLE,
  NOT_FILE_INPUT,
  NOT_A_SELECT,
  OPTION_NOT_FOUND,
  INVALID_VALUE,
  FOCUS_LOST;

  @Override
  public int exitStatus() {
    return this == SEMANTIC_NOT_FOUND || this == SEMANTIC_AMBIGUOUS ? 2 : 1;
  }
}
