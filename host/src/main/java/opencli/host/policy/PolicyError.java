package opencli.host.policy;

import opencli.host.failure.ErrorCode;

/** Every refusal has this one code. Its {@code rule} says which. */
public enum PolicyError implements ErrorCode {
  POLICY_DENIED
}
