package opencli.host.network;

import opencli.host.failure.ErrorCode;

/** Errors of the commands that read or send requests. */
public enum NetworkError implements ErrorCode {
  INVALID_ARGS,
  INVALID_FILTER,
  INVALID_MAX_BODY,
  INVALID_SINCE,
  INVALID_UNTIL,
  CACHE_MISSING,
  CACHE_EXPIRED,
  KEY_NOT_FOUND,
  PATH_NOT_FOUND,
  XHR_NOT_SEEN,
  OTHER_SITE,
  FETCH_FAILED,
  REDIRECT_NOT_FOLLOWED,
  HTTP_ERROR,
  NOT_REPLAYABLE;

  @Override
  public int exitStatus() {
    return this == INVALID_ARGS || this == INVALID_FILTER || this == INVALID_MAX_BODY ? 2 : 1;
  }
}
