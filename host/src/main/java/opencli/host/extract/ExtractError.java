package opencli.host.extract;

import opencli.host.failure.ErrorCode;

/** OpenCLI counts all of these as wrong usage of {@code extract}. */
enum ExtractError implements ErrorCode {
  INVALID_SELECTOR,
  SELECTOR_NOT_FOUND,
  INVALID_CHUNK_SIZE,
  INVALID_START;

  @Override
  public int exitStatus() {
    return 2;
  }
}
