package opencli.host.tab;

import opencli.host.failure.ErrorCode;

/** States of a tab in which a command cannot run. */
public enum TabError implements ErrorCode {
  TAB_BUSY,
  TAB_CRASHED,
  PAGE_UNRESPONSIVE,
  JAVASCRIPT_DIALOG_OPEN
}
