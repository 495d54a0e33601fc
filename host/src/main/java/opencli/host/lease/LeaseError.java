package opencli.host.lease;

import opencli.host.failure.ErrorCode;

/** Refusals by the lease rules. */
public enum LeaseError implements ErrorCode {
  NO_SESSION,
  TAB_LEASED,
  TAB_NOT_FOUND,
  TAB_AMBIGUOUS,
  BOUND_TAB_GONE,
  BOUND_TAB_NOT_FOUND,
  BOUND_TAB_MUTATION_BLOCKED
}
