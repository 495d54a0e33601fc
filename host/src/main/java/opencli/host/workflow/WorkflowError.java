package opencli.host.workflow;

import opencli.host.failure.ErrorCode;

/** Errors of workflows. */
enum WorkflowError implements ErrorCode {
  WORKFLOW_STEP_FAILED,
  WORKFLOW_NOT_FOUND,
  WORKFLOW_NOT_RUNNABLE,
  WORKFLOW_WRONG_SITE,
  WORKFLOW_NOTHING_TO_RESUME,
  WORKFLOW_CHANGED,
  WORKFLOW_EFFECT_UNKNOWN,
  /** Only seen inside a failed step: an action was called on a page that is not its own. */
  WRONG_PAGE
}
