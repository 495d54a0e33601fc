package opencli.installer.install;

import opencli.host.failure.ErrorCode;

enum InstallError implements ErrorCode {
  INSTALL_FAILED
}
