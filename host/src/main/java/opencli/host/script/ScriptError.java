package opencli.host.script;

import opencli.host.failure.ErrorCode;

enum ScriptError implements ErrorCode {
  SCRIPT_UNSUPPORTED,
  SCRIPT_OUT_OF_MEMORY,
  CDP_NOT_ALLOWED
}
