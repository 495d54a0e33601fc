package opencli.host.record;

import opencli.host.failure.ErrorCode;

/** Errors of {@code record}. */
enum RecordError implements ErrorCode {
  NOT_RECORDING,
  ALREADY_RECORDING,
  NOTHING_RECORDED
}
