package opencli.host.batch;

import opencli.host.failure.ErrorCode;

/** Errors of {@code batch}. */
enum BatchError implements ErrorCode {
  BATCH_STEP_FAILED
}
