package opencli.host.server;

import opencli.host.failure.ErrorCode;

/** What can go wrong between a caller and the host. */
public enum ServerError implements ErrorCode {
  UNAUTHORIZED,
  FORBIDDEN,
  BAD_REQUEST,
  CLIENT_ONLY,
  PATH_NOT_NAMED,
  COMMAND_RESULT_UNKNOWN,
  ENDPOINT_UNREACHABLE
}
