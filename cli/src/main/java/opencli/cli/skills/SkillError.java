package opencli.cli.skills;

import opencli.host.failure.ErrorCode;

/** Why a guide could not be read or installed. */
enum SkillError implements ErrorCode {
  SKILL_NOT_FOUND,
  SKILL_MODIFIED
}
