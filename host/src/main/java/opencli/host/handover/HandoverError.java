package opencli.host.handover;

import opencli.host.failure.ErrorCode;

/** How a hand-over stops a command. */
public enum HandoverError implements ErrorCode {
  HANDOVER_IN_PROGRESS,
  HANDOVER_TIMEOUT,
  HANDOVER_CANCELLED,
  NO_HANDOVER
}
