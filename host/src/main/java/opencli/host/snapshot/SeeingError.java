package opencli.host.snapshot;

import opencli.host.failure.ErrorCode;

/** Wrong usage that OpenCLI has a code of its own for. */
public enum SeeingError implements ErrorCode {
  INVALID_SOURCE,
  INVALID_FORMAT,
  INVALID_MAX,
  INVALID_BUDGET;

  @Override
  public int exitStatus() {
    return 2;
  }
}
