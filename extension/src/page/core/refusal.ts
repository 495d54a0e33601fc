import type { Described } from "./describe";

/** The lower-case names of the host's `PageError`. */
export type RefusalCode =
  | "not_found"
  | "stale_ref"
  | "invalid_selector"
  | "selector_not_found"
  | "selector_ambiguous"
  | "selector_nth_out_of_range"
  | "semantic_not_found"
  | "semantic_ambiguous"
  | "not_visible"
  | "not_stable"
  | "disabled"
  | "covered"
  | "not_editable"
  | "not_checkable"
  | "not_file_input"
  | "not_a_select"
  | "option_not_found"
  | "invalid_value"
  | "focus_lost";

interface Extras {
  /** The words of a command for the same session. */
  hint?: string[];
  candidates?: Described[];
  details?: Record<string, unknown>;
}

/** Thrown by a page function that has changed nothing. The host turns it into an error. */
export class Refusal {
  constructor(
    readonly code: RefusalCode,
    readonly message: string,
    readonly passing: boolean,
    extras: Extras,
  ) {
    Object.assign(this, extras);
  }
}

/** The host tries again until its deadline. */
export function notYet(code: RefusalCode, message: string, extras: Extras = {}): Refusal {
  return new Refusal(code, message, true, extras);
}

export function never(code: RefusalCode, message: string, extras: Extras = {}): Refusal {
  return new Refusal(code, message, false, extras);
}
