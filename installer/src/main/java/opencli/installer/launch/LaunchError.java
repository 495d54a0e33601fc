package opencli.installer.launch;

import opencli.host.failure.ErrorCode;

enum LaunchError implements ErrorCode {
  BROWSER_NOT_FOUND,
  LAUNCH_FAILED,
  EXTENSION_NOT_LOADED,
  LAUNCH_NOT_FOUND,
  BROWSER_RUNNING
}
