package opencli.host.action;

import opencli.host.failure.ErrorCode;

/** An action was sent, and did not have its effect. */
public enum ActionError implements ErrorCode {
  CLICK_MISSED,
  INPUT_UNCONFIRMED,
  VALUE_MISMATCH,
  DROP_REFUSED
}
