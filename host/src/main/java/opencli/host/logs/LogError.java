package opencli.host.logs;

import opencli.host.failure.ErrorCode;

/** Errors of the options that both logs take. */
enum LogError implements ErrorCode {
  INVALID_SINCE,
  INVALID_UNTIL;

  @Override
  public int exitStatus() {
    return 2;
  }
}
