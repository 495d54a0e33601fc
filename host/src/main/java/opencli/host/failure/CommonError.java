package opencli.host.failure;

/** Errors that any command can give. */
public enum CommonError implements ErrorCode {
  USAGE_ERROR,
  FILE_NOT_FOUND,
  NOT_A_FILE,
  FILE_ERROR,
  TOO_LARGE,
  TIMEOUT,
  CANCELLED,
  EXTENSION_NOT_CONNECTED,
  BROWSER_ERROR,
  INTERNAL_ERROR;

  @Override
  public int exitStatus() {
    return this == USAGE_ERROR || this == FILE_NOT_FOUND || this == NOT_A_FILE ? 2 : 1;
  }
}
