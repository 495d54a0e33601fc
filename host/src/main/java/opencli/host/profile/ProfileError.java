package opencli.host.profile;

import opencli.host.failure.ErrorCode;

/** Why a command found no profile to run in. */
public enum ProfileError implements ErrorCode {
  PROFILE_REQUIRED,
  PROFILE_DISCONNECTED,
  PROFILE_NOT_FOUND,
  PROFILE_NAME_TAKEN
}
