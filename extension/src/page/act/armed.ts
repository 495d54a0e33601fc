// The guards that now swallow input. None may outlive its command, or the owner could not type.
const armedAt = new Map<AbortController, number>();

/** Gives the signal for a guard's listeners. The lifetime is the last resort, for a dead worker. */
export function arm(lifetimeMs: number): AbortController {
  const listeners = new AbortController();
  armedAt.set(listeners, Date.now());
  listeners.signal.addEventListener("abort", () => armedAt.delete(listeners));
  setTimeout(() => listeners.abort(), lifetimeMs);
  return listeners;
}

/** Comes by a slower road than the next command, whose guards it must leave alone. */
export function standDown(until: number): void {
  for (const [listeners, since] of armedAt) if (since <= until) listeners.abort();
}
