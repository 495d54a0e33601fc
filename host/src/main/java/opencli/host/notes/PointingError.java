package opencli.host.notes;

import opencli.host.failure.ErrorCode;

/** Why the owner cannot point. */
public enum PointingError implements ErrorCode {
  PAGE_NOT_POINTABLE
}
