package opencli.host.storage;

import opencli.host.failure.ErrorCode;

/** Errors of {@code cookies} and {@code storage}. */
enum StorageError implements ErrorCode {
  COOKIE_NOT_FOUND,
  COOKIE_REJECTED,
  STORAGE_KEY_NOT_FOUND,
  STORAGE_REFUSED,
  PATH_OUTSIDE_STATE,
  INVALID_EXPORT
}
