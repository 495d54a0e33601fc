package opencli.host.download;

import opencli.host.failure.ErrorCode;

/** Why there is no file. */
enum DownloadError implements ErrorCode {
  DOWNLOAD_NOT_SEEN,
  DOWNLOAD_FAILED
}
